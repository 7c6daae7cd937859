// Complex numbers with a separate exponent, for offsets far below the smallest double.
#pragma once

#include "core/math/complex.h"
#include "core/math/fast_log.h"
#include "core/math/float_pair.h"

namespace fieldscope {

// The layout of a Real's leading 32 bits.
template <class Real>
struct Format;

template <>
struct Format<float> {
  static constexpr int digits = 24, bias = 127, exponent_shift = 23;

  FS_INLINE static int leading_bits(float value) { return bit_cast<int>(value); }
  FS_INLINE static float from_leading_bits(int bits) { return bit_cast<float>(bits); }
};

template <>
struct Format<double> {
  static constexpr int digits = 53, bias = 1023, exponent_shift = 20;

#if defined(__CUDA_ARCH__)
  FS_INLINE static int leading_bits(double value) { return __double2hiint(value); }
  FS_INLINE static double from_leading_bits(int bits) { return __hiloint2double(bits, 0); }
#else
  FS_INLINE static int leading_bits(double value) { return int(bit_cast<u64>(value) >> 32); }
  FS_INLINE static double from_leading_bits(int bits) { return bit_cast<double>(u64(u32(bits)) << 32); }
#endif
};

template <>
struct Format<FloatPair> {
  static constexpr int digits = 46, bias = Format<float>::bias, exponent_shift = Format<float>::exponent_shift;

  FS_INLINE static int leading_bits(FloatPair value) { return bit_cast<int>(value.high); }
  FS_INLINE static FloatPair from_leading_bits(int bits) { return {bit_cast<float>(bits)}; }
};

// Zero below Real's range, infinite above it.
template <class Real>
FS_INLINE Real power_of_two(int exponent) {
  using F = Format<Real>;
  return F::from_leading_bits(clamped(exponent + F::bias, 0, 2 * F::bias + 1) << F::exponent_shift);
}

// The larger part's leading bits without the sign: an integer that grows with its size.
template <class Real>
FS_INLINE int size_key(Complex<Real> a) {
  return greater(Format<Real>::leading_bits(a.re) & 0x7fffffff, Format<Real>::leading_bits(a.im) & 0x7fffffff);
}

// The same for a value far from overflow. Read as floats, the bits take the GPU one instruction rather than three.
template <class Real>
FS_INLINE int finite_size_key(Complex<Real> a) {
#if defined(__CUDA_ARCH__)
  return __float_as_int(fmaxf(fabsf(__int_as_float(Format<Real>::leading_bits(a.re))),
                              fabsf(__int_as_float(Format<Real>::leading_bits(a.im)))));
#else
  return size_key(a);
#endif
}

// The largest finite_size_key of some values. On the GPU each takes two instructions, beside those for doubles.
template <class Real>
class LargestPart {
 public:
  FS_INLINE void take(Complex<Real> a) {
    largest_ = fmaxf(fmaxf(largest_, fabsf(bit_cast<float>(Format<Real>::leading_bits(a.re)))),
                     fabsf(bit_cast<float>(Format<Real>::leading_bits(a.im))));
  }
  FS_INLINE int key() const { return bit_cast<int>(largest_); }

 private:
  float largest_ = 0;
};

// -value if `other` has its sign bit set.
FS_INLINE float times_sign_of(float value, float other) {
  return bit_cast<float>(bit_cast<u32>(value) ^ (bit_cast<u32>(other) & 1U << 31));
}
FS_INLINE double times_sign_of(double value, double other) {
  return bit_cast<double>(bit_cast<u64>(value) ^ (bit_cast<u64>(other) & 1ULL << 63));
}

// floor(log2) of the size that a key stands for; -bias for zero.
template <class Real>
FS_INLINE int key_exponent(int key) {
  return (key >> Format<Real>::exponent_shift) - Format<Real>::bias;
}

// Exponents stay within this, so that sums of a few cannot overflow. Zero has the lowest.
constexpr int wide_exponent_limit = 1 << 28;

// (re + i im) * 2^exponent, with the larger part from 1 to 2.
template <class Real>
struct Wide {
  Real re = 0, im = 0;
  int exponent = -wide_exponent_limit;

  FS_INLINE Complex<Real> mantissa() const { return {re, im}; }
  FS_INLINE bool is_zero() const { return exponent == -wide_exponent_limit; }
  FS_INLINE bool operator==(const Wide& other) const {
    return re == other.re && im == other.im && exponent == other.exponent;
  }
};

template <class Real>
FS_INLINE Wide<Real> wide_one() {
  return {1, 0, 0};
}

// value * 2^exponent. Infinity and NaN become a NaN with the highest exponent.
template <class Real>
FS_INLINE Wide<Real> widen(Complex<Real> value, int exponent = 0) {
  const int own = key_exponent<Real>(size_key(value));
  const bool is_finite = own <= Format<Real>::bias;
  if (own == -Format<Real>::bias || (is_finite && exponent + own <= -wide_exponent_limit)) return {};
  const Real scale = power_of_two<Real>(-own);
  return {value.re * scale, value.im * scale,
          is_finite ? lesser(exponent + own, wide_exponent_limit) : wide_exponent_limit};
}

template <class Real>
FS_INLINE Complex<Real> narrow(Wide<Real> a) {
  return a.mantissa() * power_of_two<Real>(a.exponent);
}

template <class To, class From>
FS_INLINE Wide<To> wide_cast(Wide<From> a) {
  return {To(a.re), To(a.im), a.exponent};
}

template <class Real>
FS_INLINE Wide<Real> times_power_of_two(Wide<Real> a, int exponent) {
  return a.is_zero() ? a : Wide<Real>{a.re, a.im, a.exponent + exponent};
}

template <class Real>
FS_INLINE Wide<Real> wide_sum(Complex<Real> a, int a_exponent, Complex<Real> b, int b_exponent) {
  const int top = greater(a_exponent, b_exponent);
  const Real a_scale = power_of_two<Real>(a_exponent - top);
  const Complex<Real> b_scaled = b * power_of_two<Real>(b_exponent - top);
  return widen<Real>({fma(a.re, a_scale, b_scaled.re), fma(a.im, a_scale, b_scaled.im)}, top);
}

template <class Real>
FS_INLINE Wide<Real> operator-(Wide<Real> a) {
  return {-a.re, -a.im, a.exponent};
}

template <class Real>
FS_INLINE Wide<Real> conjugate(Wide<Real> a) {
  return {a.re, -a.im, a.exponent};
}

template <class Real>
FS_INLINE Wide<Real> operator+(Wide<Real> a, Wide<Real> b) {
  return wide_sum(a.mantissa(), a.exponent, b.mantissa(), b.exponent);
}

template <class Real>
FS_INLINE Wide<Real> operator-(Wide<Real> a, Wide<Real> b) {
  return a + -b;
}

template <class Real>
FS_INLINE Wide<Real> operator*(Wide<Real> a, Wide<Real> b) {
  return widen(a.mantissa() * b.mantissa(), a.exponent + b.exponent);
}

template <class Real>
FS_INLINE Wide<Real> operator/(Wide<Real> a, Wide<Real> b) {
  return widen(a.mantissa() * conjugate(b.mantissa()) * (1 / squared_length(b.mantissa())), a.exponent - b.exponent);
}

template <class Real>
FS_INLINE Wide<Real> multiply_add(Wide<Real> a, Wide<Real> b, Wide<Real> c) {
  return wide_sum(a.mantissa() * b.mantissa(), a.exponent + b.exponent, c.mantissa(), c.exponent);
}

// a * b + c * d.
template <class Real>
FS_INLINE Wide<Real> sum_of_products(Wide<Real> a, Wide<Real> b, Wide<Real> c, Wide<Real> d) {
  return wide_sum(a.mantissa() * b.mantissa(), a.exponent + b.exponent, c.mantissa() * d.mantissa(),
                  c.exponent + d.exponent);
}

// Close to -wide_exponent_limit for zero.
template <class Real>
FS_INLINE float log2_length(Wide<Real> a) {
  return float(a.exponent) + fast_log2(greater(1.0F, float(squared_length(a.mantissa())))) / 2;
}

}  // namespace fieldscope
