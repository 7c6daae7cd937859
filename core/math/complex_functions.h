// Elementary functions of a complex number, on their principal branches and over the whole range of its type.
//
// The sign of a zero never matters. On a branch cut each function takes the value that it has just before the cut,
// going anticlockwise round the branch point: ln(-1) is i pi, and asin(2) is pi/2 - 1.317i.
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

// Up to here exp, sinh and cosh do not overflow.
template <class Real>
FS_INLINE constexpr Real largest_safe_exponent() {
  return sizeof(Real) == sizeof(float) ? 88 : 709;
}

// a e^exponent, where that power alone would overflow. A part that is zero stays so.
template <class Real>
FS_OUTLINE Complex<Real> times_huge_exp(Complex<Real> a, Real exponent) {
  const Real root = exp(lesser(exponent / 4, largest_safe_exponent<Real>()));
  return a * root * root * root * root;
}

template <class Real>
FS_OUTLINE Complex<Real> complex_exp(Complex<Real> a) {
  if (a.re > largest_safe_exponent<Real>()) return times_huge_exp(unit_at_angle(a.im), a.re);
  return unit_at_angle(a.im) * exp(a.re);
}

template <class Real>
FS_OUTLINE Complex<Real> complex_expm1(Complex<Real> a) {
  if (a.re > 1 || a.re < -1) return complex_exp(a) - Complex<Real>{1, 0};
  const Complex<Real> half = unit_at_angle(a.im / 2);
  const Real growth = expm1(a.re), versine = 2 * half.im * half.im;
  return {fma(growth, 1 - versine, -versine), (growth + 1) * (2 * half.im * half.re)};
}

// ln |a|.
template <class Real>
FS_INLINE Real log_length(Complex<Real> a) {
  const Real large = larger_part(a), small = lesser(fabs(a.im), fabs(a.re));
  const Real squared = squared_length(a);
  if (!is_mid_range(squared)) {
    const Real shift = toward_mid_range(large);
    return log(length(a * shift)) - log(shift);
  }
  // Near 1, what the square lost in rounding is much of the answer.
  const Real lost = fma(small, small, fma(large, large, -squared));
  return (log(squared) + (squared < 2 ? lost : 0)) / 2;
}

template <class Real>
FS_OUTLINE Complex<Real> complex_log(Complex<Real> a) {
  return {log_length(a), argument(a)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_log1p(Complex<Real> a) {
  const Complex<Real> sum{1 + a.re, a.im};
  if (!(larger_part(a) < Real(0.5))) return complex_log(sum);
  return {log1p(fma(a.re, a.re, fma(a.im, a.im, 2 * a.re))) / 2, argument(sum)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_sqrt(Complex<Real> a) {
  Real unshift = 1;
  if (!is_mid_range(larger_part(a))) {
    const Real shift = toward_mid_range(larger_part(a));
    a = a * shift;
    unshift = 1 / sqrt(shift);
  }
  const Real larger = sqrt((length(a) + fabs(a.re)) / 2) * unshift;
  if (larger == 0) return {0, 0};
  const Real smaller = a.im * unshift / (2 * larger) * unshift;
  return a.re >= 0 ? Complex<Real>{larger, smaller} : Complex<Real>{fabs(smaller), a.im < 0 ? -larger : larger};
}

// a / |a|, or 0.
template <class Real>
FS_OUTLINE Complex<Real> extreme_sign(Complex<Real> a) {
  if (a == Complex<Real>{0, 0}) return a;
  a = a / Complex<Real>{larger_part(a), 0};
  return a / Complex<Real>{length(a), 0};
}

template <class Real>
FS_OUTLINE Real extreme_length(Complex<Real> a) {
  return length(a);
}

// Colourings take these two at every step, and in floats a plain root is several times as fast as a careful one.
template <class Real>
FS_INLINE bool has_plain_length(Complex<Real> a) {
  return sizeof(Real) == sizeof(float) && squared_length(a) > Real(1e-30) && squared_length(a) < Real(1e30);
}

template <class Real>
FS_INLINE Real complex_abs(Complex<Real> a) {
  if constexpr (sizeof(Real) > sizeof(float)) return length(a);
  return has_plain_length(a) ? sqrt(squared_length(a)) : extreme_length(a);
}

template <class Real>
FS_INLINE Complex<Real> complex_sign(Complex<Real> a) {
  if (!has_plain_length(a)) return extreme_sign(a);
  const Real size = sqrt(squared_length(a));
  return {a.re / size, a.im / size};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_cbrt(Complex<Real> a) {
  const Real larger = larger_part(a);
  if (larger == 0) return a;
  return unit_at_angle(argument(a) / 3) * (cbrt(larger) * cbrt(length(a / Complex<Real>{larger, 0})));
}

// p cosh(y) + i q sinh(y).
template <class Real>
FS_INLINE Complex<Real> hyperbolic_blend(Real p, Real q, Real y) {
  if (fabs(y) > largest_safe_exponent<Real>())
    return times_huge_exp(Complex<Real>{p, y < 0 ? -q : q} * Real(0.5), fabs(y));
  return {p * cosh(y), q * sinh(y)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_sin(Complex<Real> a) {
  const Complex<Real> turn = unit_at_angle(a.re);
  return hyperbolic_blend(turn.im, turn.re, a.im);
}

template <class Real>
FS_OUTLINE Complex<Real> complex_cos(Complex<Real> a) {
  const Complex<Real> turn = unit_at_angle(a.re);
  return hyperbolic_blend(turn.re, -turn.im, a.im);
}

// This and the inverse functions follow Kahan's forms, in which nothing cancels.
template <class Real>
FS_OUTLINE Complex<Real> complex_tan(Complex<Real> a) {
  constexpr Real saturated = 20;  // Beyond this the imaginary part is +-1 to the last bit.
  const Real tangent = tan(a.re), secant_squared = fma(tangent, tangent, Real(1));
  if (fabs(a.im) > saturated) return {4 * tangent / secant_squared * exp(-2 * fabs(a.im)), Real(a.im < 0 ? -1 : 1)};
  const Real s = sinh(a.im), below = fma(secant_squared * s, s, Real(1));
  return {tangent / below, secant_squared * s * sqrt(fma(s, s, Real(1))) / below};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_asin(Complex<Real> a) {
  const Complex<Real> one{1, 0}, left = complex_sqrt(one + a), right = complex_sqrt(one - a);
  return {atan2(a.re, (left * right).re + Real(0)), asinh((conjugate(right) * left).im)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_acos(Complex<Real> a) {
  const Complex<Real> one{1, 0}, left = complex_sqrt(one + a), right = complex_sqrt(one - a);
  return {2 * atan2(right.re, left.re), asinh((conjugate(left) * right).im)};
}

template <class Real>
FS_INLINE Complex<Real> complex_asinh(Complex<Real> a) {
  return times_i(complex_asin(-times_i(a)));
}

template <class Real>
FS_OUTLINE Complex<Real> complex_acosh(Complex<Real> a) {
  const Complex<Real> one{1, 0}, left = complex_sqrt(a + one), right = complex_sqrt(a - one);
  return {asinh((conjugate(right) * left).re), 2 * atan2(right.im, left.re)};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_atanh(Complex<Real> a) {
  const Complex<Real> one{1, 0};
  const Real side = a.re < 0 ? -1 : 1;  // It is odd.
  const Complex<Real> z = a * side;
  const Real gap = squared_length(one - z);
  const Real upward = z.im > 0 ? 1 : -1;
  if (gap < Real(0.25)) return (complex_log(one + z) - complex_log(one - z)) * (side / 2);
  if (gap > Real(0x1p120)) return Complex<Real>{(one / z).re, upward * Real(half_turn / 2)} * side;
  const Real angle = atan2(2 * fabs(z.im), fma(-z.im, z.im, (1 - z.re) * (1 + z.re)));
  return Complex<Real>{log1p(4 * z.re / gap) / 4, upward * angle / 2} * side;
}

template <class Real>
FS_OUTLINE Complex<Real> power_by_logarithm(Complex<Real> base, Complex<Real> exponent) {
  if (base == Complex<Real>{0, 0}) return {exponent.re > 0 ? 0 : infinity<Real>(), 0};
  return complex_exp(exponent * complex_log(base));
}

template <class Real>
FS_INLINE Complex<Real> complex_power(Complex<Real> base, int exponent) {
  Complex<Real> result{1, 0}, factor = base;
  for (u32 rest = exponent < 0 ? 0U - u32(exponent) : u32(exponent); rest != 0; rest /= 2) {
    if (rest % 2 != 0) result = result * factor;
    factor = square(factor);
  }
  // Products that overflow give NaN, and those that vanish have no reciprocal.
  const Real size = fabs(result.re) + fabs(result.im);
  if (!is_mid_range(size)) return power_by_logarithm(base, Complex<Real>{Real(exponent), 0});
  return exponent < 0 ? Complex<Real>{1, 0} / result : result;
}

template <class Real>
FS_OUTLINE Complex<Real> complex_power(Complex<Real> base, Complex<Real> exponent) {
  // A slider on a whole number gives the same picture as that number typed.
  if (exponent.im == 0 && fabs(exponent.re) <= 64 && exponent.re == floor(exponent.re)) {
    return complex_power(base, int(exponent.re));
  }
  return power_by_logarithm(base, exponent);
}

}  // namespace fieldscope
