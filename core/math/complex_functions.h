// Elementary and special functions of a complex number, on their principal branches.
#pragma once

#include "core/math/complex.h"

namespace fieldscope {

// The angle in (-pi, pi]. Adding zero turns -0 into +0, so that a negative real always gives pi.
template <class Real>
FS_INLINE Real argument(Complex<Real> a) {
  return atan2(a.im + Real(0), a.re + Real(0));
}

template <class Real>
FS_OUTLINE Complex<Real> unit_at_angle(Real angle) {
  return {cos(angle), sin(angle)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_exp(Complex<Real> a) {
  return unit_at_angle(a.im) * exp(a.re);
}

template <class Real>
FS_OUTLINE Complex<Real> complex_log(Complex<Real> a) {
  return {log(length(a)), argument(a)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_expm1(Complex<Real> a) {
  if (!(larger_part(a) < 1)) return complex_exp(a) - Complex<Real>{1, 0};
  const Complex<Real> half = unit_at_angle(a.im / 2);
  const Real growth = expm1(a.re);
  const Complex<Real> turn_less_one{-2 * half.im * half.im, 2 * half.im * half.re};
  return turn_less_one * (growth + 1) + Complex<Real>{growth, 0};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_log1p(Complex<Real> a) {
  if (!(larger_part(a) < Real(0.5))) return complex_log(Complex<Real>{1 + a.re, a.im});
  return {log1p(fma(Real(2), a.re, squared_length(a))) / 2, atan2(a.im, 1 + a.re)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_sqrt(Complex<Real> a) {
  const Real larger = sqrt(length(a) / 2 + fabs(a.re) / 2);
  if (larger == 0) return {0, 0};
  const Real smaller = a.im / (2 * larger);
  return a.re >= 0 ? Complex<Real>{larger, smaller} : Complex<Real>{fabs(smaller), a.im < 0 ? -larger : larger};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_sin(Complex<Real> a) {
  const Complex<Real> turn = unit_at_angle(a.re);
  return {turn.im * cosh(a.im), turn.re * sinh(a.im)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_cos(Complex<Real> a) {
  const Complex<Real> turn = unit_at_angle(a.re);
  return {turn.re * cosh(a.im), -turn.im * sinh(a.im)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_tan(Complex<Real> a) {
  a.im = clamped<Real>(a.im, -40, 40);  // Beyond this it is +-i to the last bit, and sin and cos would overflow.
  return complex_sin(a) / complex_cos(a);
}

template <class Real>
FS_INLINE Complex<Real> complex_power(Complex<Real> base, int exponent) {
  Complex<Real> result{1, 0};
  for (u32 rest = exponent < 0 ? 0U - u32(exponent) : u32(exponent); rest != 0; rest /= 2) {
    if (rest % 2 != 0) result = result * base;
    base = square(base);
  }
  return exponent < 0 ? Complex<Real>{1, 0} / result : result;
}

template <class Real>
FS_OUTLINE Complex<Real> complex_power(Complex<Real> base, Complex<Real> exponent) {
  // A slider on a whole number gives the same picture as that number typed.
  if (exponent.im == 0 && fabs(exponent.re) <= 64 && exponent.re == floor(exponent.re)) {
    return complex_power(base, int(exponent.re));
  }
  if (base == Complex<Real>{0, 0}) return {exponent.re > 0 ? 0 : infinity<Real>(), 0};
  return complex_exp(exponent * complex_log(base));
}

template <class Real>
FS_OUTLINE Complex<Real> complex_asinh(Complex<Real> a) {
  const Real side = a.re < 0 ? -1 : 1;  // It is odd, and on the right nothing cancels.
  a = a * side;
  return complex_log(a + complex_sqrt(square(a) + Complex<Real>{1, 0})) * side;
}

template <class Real>
FS_OUTLINE Complex<Real> complex_acosh(Complex<Real> a) {
  const Complex<Real> one{1, 0};
  return complex_log(a + complex_sqrt(a + one) * complex_sqrt(a - one));
}

template <class Real>
FS_OUTLINE Complex<Real> complex_atanh(Complex<Real> a) {
  const Complex<Real> one{1, 0};
  return (complex_log(one + a) - complex_log(one - a)) * Real(0.5);
}

// Stirling's series, after moving the argument ten to the right; the left half-plane by reflection.
template <class Real>
FS_OUTLINE Complex<Real> complex_gamma(Complex<Real> a) {
  const Complex<Real> one{1, 0};
  const bool reflect = a.re < Real(0.5);
  Complex<Real> z = reflect ? one - a : a;
  Complex<Real> skipped = one;
  for (; z.re < 10; z.re += 1) skipped = skipped * z;
  const Complex<Real> inverse = one / z;
  const Real coefficients[] = {Real(1.0 / 156),  Real(-691.0 / 360360), Real(1.0 / 1188), Real(-1.0 / 1680),
                               Real(1.0 / 1260), Real(-1.0 / 360),      Real(1.0 / 12)};
  Complex<Real> series{0, 0};
  for (const Real coefficient : coefficients) series = multiply_add(series, square(inverse), {coefficient, 0});
  const Complex<Real> log_root_two_pi{Real(0.91893853320467274178), 0};
  const Complex<Real> value =
      complex_exp((z - one * Real(0.5)) * complex_log(z) - z + log_root_two_pi + series * inverse) / skipped;
  return reflect ? one * Real(half_turn) / (complex_sin(a * Real(half_turn)) * value) : value;
}

// Taylor's series near the imaginary axis, where its terms do not cancel, and Laplace's continued fraction elsewhere.
template <class Real>
FS_OUTLINE Complex<Real> complex_erf(Complex<Real> a) {
  const Real root_pi = Real(1.77245385090551602730);
  const Real side = a.re < 0 ? -1 : 1;
  const Complex<Real> z = a * side;
  if (z.re < Real(1.5) && fabs(z.im) < 7) {
    Complex<Real> term = z;
    Complex<Real> sum = z;
    const int terms = 24 + int(3 * squared_length(z));
    for (int k = 1; k < terms; ++k) {
      term = term * square(z) * (Real(-1) / Real(k));
      sum = sum + term * (1 / Real(2 * k + 1));
    }
    return sum * (2 * side / root_pi);
  }
  Complex<Real> fraction = z;
  for (int k = squared_length(z) < 49 ? 90 : 20; k > 0; --k) fraction = z + Complex<Real>{Real(k) / 2, 0} / fraction;
  return (Complex<Real>{1, 0} - complex_exp(-square(z)) / (fraction * root_pi)) * side;
}

}  // namespace fieldscope
