// Complex numbers and their arithmetic. Unlike std::complex they work in kernels, and overflow is left to show.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re, im;
};

template <class To, class From>
FS_INLINE Complex<To> complex_cast(Complex<From> a) {
  return {To(a.re), To(a.im)};
}

template <class Real>
FS_INLINE bool operator==(Complex<Real> a, Complex<Real> b) {
  return a.re == b.re && a.im == b.im;
}

template <class Real>
FS_INLINE Complex<Real> operator-(Complex<Real> a) {
  return {-a.re, -a.im};
}

template <class Real>
FS_INLINE Complex<Real> operator+(Complex<Real> a, Complex<Real> b) {
  return {a.re + b.re, a.im + b.im};
}

template <class Real>
FS_INLINE Complex<Real> operator-(Complex<Real> a, Complex<Real> b) {
  return {a.re - b.re, a.im - b.im};
}

template <class Real>
FS_INLINE Complex<Real> operator*(Complex<Real> a, Real scale) {
  return {a.re * scale, a.im * scale};
}

template <class Real>
FS_INLINE Complex<Real> operator*(Complex<Real> a, Complex<Real> b) {
  return {fma(a.re, b.re, -(a.im * b.im)), fma(a.re, b.im, a.im * b.re)};
}

// a * b + c in four instructions.
template <class Real>
FS_INLINE Complex<Real> multiply_add(Complex<Real> a, Complex<Real> b, Complex<Real> c) {
  return {fma(a.re, b.re, fma(-a.im, b.im, c.re)), fma(a.re, b.im, fma(a.im, b.re, c.im))};
}

template <class Real>
FS_INLINE Complex<Real> square(Complex<Real> a) {
  return {fma(a.re, a.re, -(a.im * a.im)), (a.re + a.re) * a.im};
}

template <class Real>
FS_INLINE Complex<Real> conjugate(Complex<Real> a) {
  return {a.re, -a.im};
}

template <class Real>
FS_INLINE Complex<Real> times_i(Complex<Real> a) {
  return {-a.im, a.re};
}

template <class Real>
FS_INLINE Real squared_length(Complex<Real> a) {
  return fma(a.re, a.re, a.im * a.im);
}

template <class Real>
FS_INLINE Real length(Complex<Real> a) {
  return hypot(a.re, a.im);
}

// The larger part's size: within a factor of sqrt(2) of the length, and it cannot overflow.
template <class Real>
FS_INLINE Real larger_part(Complex<Real> a) {
  return greater(fabs(a.re), fabs(a.im));
}

template <class Real>
FS_INLINE constexpr Real least_normal() {
  return Real(sizeof(Real) == sizeof(float) ? 0x1p-126 : 0x1p-1022);
}

// Whether neither this size nor its reciprocal is near overflow. NaN is not.
template <class Real>
FS_INLINE bool is_mid_range(Real size) {
  return size > 4 * least_normal<Real>() && size < Real(0.25) / least_normal<Real>();
}

template <class Real>
FS_INLINE bool has_overflowed(Complex<Real> a) {
  return fabs(a.re) == infinity<Real>() || fabs(a.im) == infinity<Real>();
}

// A power of two that brings a size at either end of the range well inside it.
template <class Real>
FS_INLINE Real toward_mid_range(Real size) {
  return size < 1 ? Real(0x1p40 * (sizeof(Real) == sizeof(float) ? 1 : 0x1p24)) : Real(0x1p-8);
}

// Scales the divisor first, so that its square neither overflows nor vanishes.
template <class Real>
FS_INLINE Complex<Real> operator/(Complex<Real> a, Complex<Real> b) {
  if (b.im == 0) return {a.re / b.re, a.im / b.re};
  Real size = larger_part(b);
  if (!is_mid_range(size)) {
    if (has_overflowed(b)) return a * Real(0);
    const Real shift = toward_mid_range(size);
    a = a * shift, b = b * shift, size *= shift;
  }
  const Real scale = Real(0.5) / size;
  const Complex<Real> unit = b * scale;
  return a * conjugate(unit) * (scale / squared_length(unit));
}

}  // namespace fieldscope
