// Riemann's zeta function and the polygamma functions, both by Euler and Maclaurin's sum formula.
#pragma once

#include "core/math/special_functions.h"

namespace fieldscope {

constexpr int highest_zeta_height = 2000;  // Of the imaginary part, with which the work grows.

// The sum of n^-s from n = `first` on, over its first term, and without the integral's share.
template <class Real>
FS_OUTLINE Complex<Real> zeta_tail(Complex<Real> s, Complex<Real> first) {
  using C = Complex<Real>;
  // Bernoulli's numbers B_2k over (2k)!.
  const Real weights[] = {Real(0.08333333333333333),    Real(-0.001388888888888889),   Real(3.306878306878307e-05),
                          Real(-8.267195767195768e-07), Real(2.08767569878681e-08),    Real(-5.284190138687493e-10),
                          Real(1.3382536530684679e-11), Real(-3.3896802963225827e-13), Real(8.586062056277845e-15),
                          Real(-2.174868698558062e-16), Real(5.5090028283602295e-18),  Real(-1.3954464685812522e-19)};
  const C inverse = C{1, 0} / first;
  C sum{Real(0.5), 0}, term = s * inverse;
  FS_UNROLL
  for (int k = 0; k < (sizeof(Real) == 4 ? 6 : 12); ++k) {
    sum = sum + term * weights[k];
    term = term * (C{s.re + Real(2 * k + 1), s.im} * inverse) * (C{s.re + Real(2 * k + 2), s.im} * inverse);
  }
  return sum;
}

// For re s >= -1/4. `beyond_pole` is s - 1, which the caller may know better.
template <class Real>
FS_OUTLINE Complex<Real> zeta_on_the_right(Complex<Real> s, Complex<Real> beyond_pole) {
  using C = Complex<Real>;
  const bool is_far_right = s.re > (sizeof(Real) == 4 ? 9 : 19);
  if (!is_far_right && !(fabs(s.im) <= highest_zeta_height)) return {not_a_number<Real>(), not_a_number<Real>()};
  const int count = is_far_right ? 8 : (sizeof(Real) == 4 ? 5 : 9) + int(Real(0.7) * fabs(s.im));
  C sum{0, 0};
  FS_NO_UNROLL for (int n = count; n > 1; --n) {
    const Real logarithm = log(Real(n)), size = exp(-s.re * logarithm);
    const C term = s.im == 0 ? C{size, 0} : unit_at_angle(-s.im * logarithm) * size;
    const bool has_tail = n == count && !is_far_right;
    sum = sum + (has_tail ? term * (zeta_tail(s, C{Real(n), 0}) + C{Real(n), 0} / beyond_pole) : term);
  }
  return sum + C{1, 0};
}

template <class Real>
FS_OUTLINE Complex<Real> complex_zeta(Complex<Real> s) {
  using C = Complex<Real>;
  const C one{1, 0};
  if (s == one) return {infinity<Real>(), 0};
  if (!(s.re < Real(-0.25))) return zeta_on_the_right(s, s - one);
  // By the functional equation, with the growth of its sine moved into the exponent.
  const C turn = unit_in_half_turns(s.re / 2);
  const Real height = Real(half_turn / 2) * fabs(s.im), loss = expm1(-2 * height);
  const C sine{turn.im * (2 + loss), turn.re * (s.im < 0 ? loss : -loss)};
  const C exponent = (s - one) * Real(1.83787706640934548356) + log_gamma_on_the_right(one - s) + C{height, 0};
  return times_exp(sine * zeta_on_the_right(one - s, -s), exponent);
}

// For re z >= 0, or far from the real axis.
template <class Real>
FS_OUTLINE Complex<Real> polygamma_on_the_right(int order, Complex<Real> z) {
  using C = Complex<Real>;
  const C one{1, 0};
  // (-1)^(order + 1) order! / u^(order + 1), by factors, so that neither part overflows.
  const auto term_at = [=](C u) {
    const C inverse = -one / u;
    C term = inverse;
    FS_NO_UNROLL for (int k = 1; k <= order; ++k) term =
        u.im == 0 ? C{term.re * inverse.re * Real(k), 0} : term * inverse * Real(k);
    return term;
  };
  const Real far_enough = Real((sizeof(Real) == 4 ? 5 : 10) + order);
  C sum{0, 0};
  FS_NO_UNROLL for (; larger_part(z) < far_enough; z.re += 1) sum = sum + term_at(z);
  const C tail = zeta_tail(C{Real(order + 1), 0}, z);
  return sum + (order == 0 ? complex_log(z) + term_at(z) * tail : term_at(z) * (tail + z * (1 / Real(order))));
}

// The derivative of log gamma of one more than this order.
template <class Real>
FS_OUTLINE Complex<Real> complex_polygamma(int order, Complex<Real> z) {
  using C = Complex<Real>;
  const Real whole = rint(z.re), sign = order % 2 == 0 ? 1 : -1;
  if (z.im == 0 && z.re <= 0 && z.re == whole) return {infinity<Real>(), 0};
  if (!(z.re < 0) || fabs(z.im) >= Real(10 + order)) return polygamma_on_the_right(order, z);
  // By reflection, whose periodic part is taken beside zero.
  const C one{1, 0}, near{z.re - whole, z.im}, right = near.re < 0 ? -near : near;
  const C periodic = polygamma_on_the_right(order, right) - polygamma_on_the_right(order, one - right) * sign;
  return (near.re < 0 ? periodic * -sign : periodic) + polygamma_on_the_right(order, one - z) * sign;
}

}  // namespace fieldscope
