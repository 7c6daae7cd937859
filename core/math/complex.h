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

// Scales the divisor first, so that its square neither overflows nor vanishes.
template <class Real>
FS_INLINE Complex<Real> operator/(Complex<Real> a, Complex<Real> b) {
  if (b.im == 0) return {a.re / b.re, a.im / b.re};
  const Real scale = 1 / larger_part(b);
  const Complex<Real> unit = b * scale;
  return a * conjugate(unit) * (scale / squared_length(unit));
}

}  // namespace fieldscope
