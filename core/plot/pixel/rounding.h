// Arithmetic rounded upward. The GPU has an instruction for each operation. The CPU rounds to nearest, recovers the
// rounding error exactly, and steps up if it fell short, which leaves the thread's rounding mode alone.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

template <class Real>
struct RealLimits;

template <>
struct RealLimits<float> {
  using Bits = u32;
  static constexpr float epsilon = 0x1p-23F, tiny = 0x1p-126F, largest = 0x1.fffffep127F;
};

template <>
struct RealLimits<double> {
  using Bits = u64;
  static constexpr double epsilon = 0x1p-52, tiny = 0x1p-1022, largest = 0x1.fffffffffffffp1023;
};

// More than `count` roundings can cost a result of this magnitude, underflow included.
template <class Real>
FS_INLINE Real rounding_error(Real magnitude, int count = 1) {
  return fabs(magnitude) * (RealLimits<Real>::epsilon * Real(count)) + RealLimits<Real>::tiny;
}

#if defined(__CUDA_ARCH__)

FS_INLINE float add_up(float a, float b) { return __fadd_ru(a, b); }
FS_INLINE double add_up(double a, double b) { return __dadd_ru(a, b); }
FS_INLINE float multiply_up(float a, float b) { return a == 0 || b == 0 ? 0 : __fmul_ru(a, b); }
FS_INLINE double multiply_up(double a, double b) { return a == 0 || b == 0 ? 0 : __dmul_ru(a, b); }
FS_INLINE float quotient_up(float a, float b) { return __fdiv_ru(a, b); }
FS_INLINE double quotient_up(double a, double b) { return __ddiv_ru(a, b); }
FS_INLINE float sqrt_up(float a) { return __fsqrt_ru(a); }
FS_INLINE double sqrt_up(double a) { return __dsqrt_ru(a); }
FS_INLINE float sqrt_down(float a) { return __fsqrt_rd(a); }
FS_INLINE double sqrt_down(double a) { return __dsqrt_rd(a); }

#else

// Not for minus zero or plus infinity.
template <class Real>
FS_INLINE Real step_up_if(bool fell_short, Real value) {
  using Bits = typename RealLimits<Real>::Bits;
  const Bits bits = bit_cast<Bits>(value);
  const Bits step = 1 - 2 * (bits >> (8 * sizeof(Bits) - 1));
  return bit_cast<Real>(bits + (step & -Bits(fell_short)));
}

// Outside this range a rounding error may itself underflow or overflow.
template <class Real>
FS_INLINE bool has_exact_error(Real value) {
  using Range = RealLimits<Real>;
  return fabs(value) >= 4 * Range::tiny / Range::epsilon && fabs(value) <= Range::largest;
}

template <class Real>
FS_OUTLINE Real step_up_regardless(Real value) {
  return step_up_if(value != infinity<Real>() && !(value == 0 && signbit(value)), value);
}

template <class Real>
FS_INLINE Real add_up(Real a, Real b) {
  const Real sum = a + b;
  const Real b_part = sum - a;
  const Real error = (a - (sum - b_part)) + (b - b_part);
  return isnan(error) ? step_up_regardless(sum) : step_up_if(error > 0, sum);
}

// Zero times infinity is zero, since an infinite bound stands for finite values.
template <class Real>
FS_INLINE Real multiply_up(Real a, Real b) {
  const Real product = a * b;
  if (has_exact_error(product)) return step_up_if(fma(a, b, -product) > 0, product);
  return a == 0 || b == 0 ? 0 : step_up_regardless(product);
}

// For b >= 0.
template <class Real>
FS_INLINE Real quotient_up(Real a, Real b) {
  const Real quotient = a / b;
  if (has_exact_error(quotient) && has_exact_error(a)) return step_up_if(fma(-quotient, b, a) > 0, quotient);
  return a == 0 ? 0 : step_up_regardless(quotient);
}

template <class Real>
FS_INLINE Real sqrt_up(Real a) {
  const Real root = sqrt(a);
  if (has_exact_error(a)) return step_up_if(fma(-root, root, a) > 0, root);
  return a == 0 ? 0 : step_up_regardless(root);
}

template <class Real>
FS_INLINE Real sqrt_down(Real a) {
  const Real root = sqrt(a);
  return a == 0 ? 0 : -step_up_if(!has_exact_error(a) || fma(-root, root, a) < 0, -root);
}

#endif

template <class Real>
FS_INLINE Real add_down(Real a, Real b) {
  return -add_up(-a, -b);
}

template <class Real>
FS_INLINE Real multiply_down(Real a, Real b) {
  return -multiply_up(-a, b);
}

template <class Real>
FS_INLINE Real quotient_down(Real a, Real b) {
  return -quotient_up(-a, b);
}

}  // namespace fieldscope
