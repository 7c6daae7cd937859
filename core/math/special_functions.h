// The gamma and error functions of a complex number.
#pragma once

#include "core/math/complex_functions.h"

namespace fieldscope {

// The highest power's coefficient comes first.
template <class Real, int Count>
FS_INLINE Complex<Real> polynomial_at(const Real (&coefficients)[Count], Complex<Real> a) {
  Complex<Real> sum{0, 0};
  FS_UNROLL
  for (int k = 0; k < Count; ++k) sum = multiply_add(sum, a, {coefficients[k], 0});
  return sum;
}

// e^(i pi t), which is exact at the multiples of a quarter turn.
template <class Real>
FS_OUTLINE Complex<Real> unit_in_half_turns(Real t) {
  const Real quarters = rint(2 * t), turns = quarters / 4 - floor(quarters / 4);
  const Complex<Real> unit = unit_at_angle(Real(half_turn) * (t - quarters / 2));
  return turns == 0 ? unit : turns == Real(0.25) ? times_i(unit) : turns == Real(0.5) ? -unit : -times_i(unit);
}

// a e^exponent, also where that power alone would overflow.
template <class Real>
FS_OUTLINE Complex<Real> times_exp(Complex<Real> a, Complex<Real> exponent) {
  a = a * unit_at_angle(exponent.im);
  return exponent.re > largest_safe_exponent<Real>() ? times_huge_exp(a, exponent.re) : a * exp(exponent.re);
}

// log gamma(2 + t) for |t| < 1/4, by Taylor's series: (1 - Euler's gamma) t, then (zeta(k) - 1) (-t)^k / k.
template <class Real>
FS_OUTLINE Complex<Real> log_gamma_near_two(Complex<Real> t) {
  const Real coefficients[] = {
      Real(2.1207184805554665e-07),  Real(-4.4924691987645662e-07), Real(9.5514121304074194e-07),
      Real(-2.0392157538013662e-06), Real(4.3748667899074882e-06),  Real(-9.4394882752683967e-06),
      Real(2.0507212775670691e-05),  Real(-4.4926236738133142e-05), Real(9.9457512781808531e-05),
      Real(-0.00022315475845357939), Real(0.00050966952474304245),  Real(-0.001192753911703261),
      Real(0.0028905103307415234),   Real(-0.0073855510286739857),  Real(0.020580808427784546),
      Real(-0.067352301053198102),   Real(0.3224670334241132),      Real(0.42278433509846714)};
  return polynomial_at(coefficients, t) * t;
}

// For re a > 0, by Stirling's series at a point far enough to the right.
template <class Real>
FS_OUTLINE Complex<Real> log_gamma_on_the_right(Complex<Real> a) {
  using C = Complex<Real>;
  const C one{1, 0}, two{2, 0};
  constexpr Real near_a_zero = Real(1) / 16;
  if (squared_length(a - two) < near_a_zero) return log_gamma_near_two(a - two);
  if (squared_length(a - one) < near_a_zero) return log_gamma_near_two(a - one) - complex_log1p(a - one);

  constexpr Real far_enough = sizeof(Real) == sizeof(float) ? 3 : 10;
  C skipped = one;
  Real turns = 0;  // That the product has made, and its logarithm would forget.
  for (const Real side = a.im < 0 ? -1 : 1; larger_part(a) < far_enough; a.re += 1) {
    const C next = skipped * a;
    if (skipped.im * side >= 0 && next.im * side < 0) turns += side;
    skipped = next;
  }
  const Real stirling[] = {Real(1.0 / 156),  Real(-691.0 / 360360), Real(1.0 / 1188), Real(-1.0 / 1680),
                           Real(1.0 / 1260), Real(-1.0 / 360),      Real(1.0 / 12)};
  const Real log_root_two_pi = Real(0.91893853320467274178);
  const C inverse = one / a, half{Real(0.5), 0};
  return (a - half) * (complex_log(a) - one) - complex_log(skipped) +
         polynomial_at(stirling, square(inverse)) * inverse +
         C{log_root_two_pi - half.re, -turns * Real(2 * half_turn)};
}

// The principal log-gamma: continuous off the negative axis, where it takes its value from above.
template <class Real>
FS_OUTLINE Complex<Real> complex_log_gamma(Complex<Real> a) {
  using C = Complex<Real>;
  if (a.re > 0) return log_gamma_on_the_right(a);
  if (larger_part(a) < Real(0.5)) return log_gamma_on_the_right(a + C{1, 0}) - complex_log(a);
  // Reflection, with sin(pi z) as e^(-i pi z) (1 - e^(2 i pi z)) i/2, whose logarithm is continuous above the axis.
  const C z{a.re, fabs(a.im)};
  const Real pi = Real(half_turn), log_two_pi = Real(1.83787706640934548356);
  const C ripple = complex_log(-complex_expm1(times_i(C{z.re - rint(z.re), z.im}) * (2 * pi)));
  const C value = C{log_two_pi - pi * z.im, pi * (z.re - Real(0.5))} - ripple - log_gamma_on_the_right(C{1, 0} - z);
  return a.im < 0 ? conjugate(value) : value;
}

template <class Real>
FS_OUTLINE Complex<Real> complex_gamma(Complex<Real> a) {
  if (a.im == 0) return {a.re <= 0 && a.re == floor(a.re) ? infinity<Real>() : tgamma(a.re), 0};
  // Near the pole at 0, a large logarithm would cost digits.
  if (larger_part(a) < Real(0.5)) return complex_exp(log_gamma_on_the_right(a + Complex<Real>{1, 0})) / a;
  return complex_exp(complex_log_gamma(a));
}

// For re z >= 0: the integral of e^(-t^2) / (z^2 + t^2) as a sum in steps of 1/2, plus the residue of its pole. The
// nodes are the multiples of 1/2 or their midpoints, whichever keep away from that pole.
template <class Real>
FS_OUTLINE Complex<Real> erfc_on_the_right(Complex<Real> z) {
  using C = Complex<Real>;
  const C one{1, 0}, squared{(z.re - z.im) * (z.re + z.im), 2 * z.re * z.im};
  const Real pi = Real(half_turn), root_pi = Real(1.77245385090551602730);
  if (squared.re > 2 * largest_safe_exponent<Real>()) return {0, 0};
  if (larger_part(z) > Real(0x1p28)) return complex_exp(-squared - complex_log(z * root_pi));

  const Real steps_up = 2 * z.im - rint(2 * z.im);
  const bool at_multiples = fabs(steps_up) > Real(0.25);
  // e^(-t^2) at the first node, its ratio to the next, and the ratio of such ratios.
  Real node = at_multiples ? Real(0.5) : Real(0.25);
  Real weight = at_multiples ? Real(0.77880078307140486825) : Real(0.93941306281347578612);
  const Real ratio_of_ratios = Real(0.60653065971263342360);
  Real ratio = at_multiples ? Real(0.47236655274101470714) : ratio_of_ratios;
  C sum = at_multiples ? C{Real(0.5), 0} / squared : C{0, 0};
  for (int left = sizeof(Real) == sizeof(float) ? 9 : 13; left > 0; --left) {
    const C below{squared.re + node * node, squared.im};
    sum = sum + conjugate(below) * (weight / squared_length(below));
    node += Real(0.5), weight *= ratio, ratio *= ratio_of_ratios;
  }
  const C scaled = sum * z * (1 / pi);
  const C tail = -squared.re > largest_safe_exponent<Real>() ? complex_exp(complex_log(scaled) - squared)
                                                             : complex_exp(-squared) * scaled;
  if (z.re >= 2 * pi) return tail;
  const C wave = complex_exp(C{2 * z.re, steps_up} * (2 * pi));
  return tail + C{2, 0} / (at_multiples ? one - wave : one + wave);
}

template <class Real>
FS_OUTLINE Complex<Real> complex_erfc(Complex<Real> a) {
  return a.re < 0 ? Complex<Real>{2, 0} - erfc_on_the_right(-a) : erfc_on_the_right(a);
}

// Near 0, where 1 - erfc would cancel, by Taylor's series.
template <class Real>
FS_OUTLINE Complex<Real> complex_erf(Complex<Real> a) {
  const Real side = a.re < 0 ? -1 : 1;
  if (!(squared_length(a) < 1)) return (Complex<Real>{1, 0} - erfc_on_the_right(a * side)) * side;
  Complex<Real> term = a, sum = a;
  for (int k = 1; k < (sizeof(Real) == sizeof(float) ? 11 : 19); ++k) {
    term = term * square(a) * (Real(-1) / Real(k));
    sum = sum + term * (1 / Real(2 * k + 1));
  }
  return sum * Real(1.12837916709551257390);  // 2 / sqrt(pi).
}

}  // namespace fieldscope
