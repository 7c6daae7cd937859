// Bessel's functions J and Y, of a real order and a complex argument.
#pragma once

#include "core/math/special_functions.h"

namespace fieldscope {

constexpr int highest_bessel_order = 500;  // The work grows with it.

template <class Real>
struct BesselPair {
  Complex<Real> j, y;
};

// Hankel's function J + iY, at one order and the next.
template <class Real>
struct HankelPair {
  Complex<Real> here, next;
};

// 1/gamma(1 + t) is even - t odd, for |t| <= 1/2.
template <class Real>
struct ReciprocalGamma {
  Real even, odd;

  FS_INLINE explicit ReciprocalGamma(Real t) {
    const Real evens[] = {Real(-3.696805618642206e-12),
                          Real(1.0434267116911005e-10),
                          Real(5.002007644469223e-09),
                          Real(-2.056338416977607e-07),
                          Real(-1.2504934821426706e-06),
                          Real(0.0001280502823881162),
                          Real(-0.0011651675918590652),
                          Real(-0.009621971527876973),
                          Real(0.16653861138229148),
                          Real(-0.6558780715202539),
                          Real(1.0)};
    const Real odds[] = {Real(-5.100370287454476e-13), Real(-7.782263439905071e-12), Real(1.18127457048702e-09),
                         Real(-6.116095104481416e-09), Real(-1.133027231981696e-06), Real(2.013485478078824e-05),
                         Real(0.00021524167411495098), Real(-0.0072189432466631),    Real(0.04219773455554433),
                         Real(0.04200263503409524),    Real(-0.5772156649015329)};
    even = odd = 0;
    FS_UNROLL
    for (int k = 0; k < 11; ++k) even = fma(even, t * t, evens[k]), odd = fma(odd, t * t, odds[k]);
  }
};

// For |z| < 2, by Taylor's series.
template <class Real>
FS_OUTLINE Complex<Real> bessel_j_near_zero(Real fraction, int whole, Complex<Real> z) {
  using C = Complex<Real>;
  const C half = z * Real(0.5), one{1, 0};
  C sum = one;
  FS_NO_UNROLL for (int k = sizeof(Real) == 4 ? 8 : 13; k > 0; --k) {
    sum = one - square(half) * sum * (1 / (Real(k) * (fraction + Real(whole + k))));
  }
  if (fraction != 0) {
    const ReciprocalGamma<Real> gamma(fraction);
    sum = sum * unit_at_angle(fraction * argument(z)) *
          (pow(length(half), fraction) * (gamma.even - fraction * gamma.odd));
  }
  FS_NO_UNROLL for (int k = 1; k <= whole; ++k) sum = sum * half * (1 / (fraction + Real(k)));
  return sum;
}

// For |z| < 2 in the first quadrant and |order| <= 1/2, by Temme's series for K at -iz.
template <class Real>
FS_OUTLINE HankelPair<Real> hankel_near_zero(Real order, Complex<Real> z) {
  using C = Complex<Real>;
  const ReciprocalGamma<Real> gamma(order);
  const C half = -times_i(z) * Real(0.5), logarithm = -complex_log(half), exponent = logarithm * order;
  const C rise = complex_exp(exponent), fall = complex_exp(-exponent);
  const C spread = order == 0 ? logarithm : -times_i(complex_sin(times_i(exponent))) * (1 / order);
  const Real turn = order == 0 ? 1 : Real(half_turn) * order / unit_in_half_turns(order).im;
  C f = ((rise + fall) * (gamma.odd / 2) + spread * gamma.even) * turn;
  C p = rise * (Real(0.5) / (gamma.even - order * gamma.odd)),
    q = fall * (Real(0.5) / (gamma.even + order * gamma.odd));
  C power{1, 0}, here = f, next = p;
  FS_NO_UNROLL for (int count = 1; count < (sizeof(Real) == 4 ? 9 : 14); ++count) {
    const Real k = Real(count);
    f = (f * k + p + q) * (1 / (k * k - order * order));
    p = p * (1 / (k - order)), q = q * (1 / (k + order));
    power = power * square(half) * (1 / k);
    here = here + power * f, next = next + power * (p - f * k);
  }
  const C factor = -times_i(unit_in_half_turns(-order / 2)) * Real(2 / half_turn);
  return {here * factor, next * factor / (z * Real(0.5))};
}

// Divided by e^(iz), for |z| >= 2 and |order| <= 1/2, by Temme's backward recurrence.
template <class Real>
FS_OUTLINE HankelPair<Real> hankel_far_out(Real order, Complex<Real> z) {
  using C = Complex<Real>;
  const C w = -times_i(z), one{1, 0};
  C ratio{0, 0}, sum = one;
  Real weight = 0;
  FS_NO_UNROLL for (int n = sizeof(Real) == 4 ? 5 + int(70 / length(z)) : 12 + int(340 / length(z)); n > 0; --n) {
    const C below = C{2 * (Real(n) + w.re), 2 * w.im} - ratio * weight;
    ratio = conjugate(below) * (1 / squared_length(below));
    weight = (Real(n) - Real(0.5) - order) * (Real(n) - Real(0.5) + order);
    sum = multiply_add(ratio * (weight / Real(n)), sum, one);
  }
  const C here = unit_in_half_turns(-order / 2 - Real(0.25)) / (complex_sqrt(z) * sum) * Real(0.79788456080286535588);
  return {here, here * (C{order + Real(0.5), 0} + w - ratio * weight) / z};
}

// Going up in order is stable for it, in the upper half-plane. It stops at an overflow.
template <class Real>
FS_OUTLINE HankelPair<Real> hankel_raised(HankelPair<Real> pair, Real fraction, int whole, Complex<Real> z) {
  const Complex<Real> step = Complex<Real>{2, 0} / z;
  FS_NO_UNROLL for (int k = 1; k <= whole; ++k) {
    if (!(larger_part(pair.next) < infinity<Real>())) return {{0, -infinity<Real>()}, {0, -infinity<Real>()}};
    pair = {pair.next, step * pair.next * (fraction + Real(k)) - pair.here};
  }
  return pair;
}

// J at the next order over J at this one, by its continued fraction.
template <class Real>
FS_OUTLINE Complex<Real> bessel_j_ratio(Real order, Complex<Real> z) {
  const Complex<Real> step = Complex<Real>{2, 0} / z;
  const Real size = length(z);
  Complex<Real> ratio{0, 0};
  FS_NO_UNROLL for (int k = int(greater(size - order, Real(0)) + 8 * cbrt(size)) + 6; k > 0; --k) {
    const Complex<Real> below = step * (order + Real(k)) - ratio;
    ratio = conjugate(below) * (1 / squared_length(below));
  }
  return ratio;
}

// For an order that is not negative.
template <class Real>
FS_OUTLINE BesselPair<Real> bessel_in_first_quadrant(Real order, Complex<Real> z, bool wants_y) {
  using C = Complex<Real>;
  const int whole = int(ceil(order - Real(0.5)));
  const Real fraction = order - Real(whole), size = length(z);
  C j{0, 0}, hankel{0, 0};
  if (size < 2) {
    j = bessel_j_near_zero(fraction, whole, z);
    if (wants_y) hankel = hankel_raised(hankel_near_zero(fraction, z), fraction, whole, z).here;
  } else {
    const HankelPair<Real> scaled = hankel_raised(hankel_far_out(fraction, z), fraction, whole, z);
    hankel = has_overflowed(scaled.here) ? scaled.here : scaled.here * complex_exp(times_i(z));
    if (z.im == 0 && size > order) return {{hankel.re, 0}, {hankel.im, 0}};
    if (size > greater(Real(40), 2 * order) && order * order * z.im < 4 * size * size) {
      // J is the mean of Hankel's two functions.
      j = conjugate(hankel_raised(hankel_far_out(fraction, conjugate(z)), fraction, whole, conjugate(z)).here);
      j = j * Real(0.5);
      j = times_exp(j, -times_i(z)) + hankel * Real(0.5);
    } else if (z.im > 2 * largest_safe_exponent<Real>()) {
      j = {infinity<Real>(), infinity<Real>()};
    } else if (larger_part(scaled.next) < infinity<Real>()) {
      // By the Wronskian.
      j = C{0, Real(-2 / half_turn)} / z / (scaled.next - bessel_j_ratio(order, z) * scaled.here);
      j = times_exp(j, -times_i(z));
    }
  }
  if (z.im == 0) return {{j.re, 0}, {hankel.im < infinity<Real>() ? hankel.im : -infinity<Real>(), 0}};
  return {j, -times_i(hankel - j)};
}

// The cut is along the negative axis, which takes its values from above. Y is left out unless it is wanted.
template <class Real>
FS_OUTLINE BesselPair<Real> bessel(Real order, Complex<Real> z, bool wants_y) {
  using C = Complex<Real>;
  const C none{not_a_number<Real>(), not_a_number<Real>()}, turn = unit_in_half_turns(fabs(order));
  if (!(fabs(order) <= highest_bessel_order && fabs(z.re) + fabs(z.im) < infinity<Real>())) return {none, none};
  const bool is_mixed = order < 0 && turn.im != 0;
  if (z.re == 0 && z.im == 0) return {is_mixed ? none : C{Real(order == 0), 0}, none};
  auto [j, y] = bessel_in_first_quadrant(fabs(order), C{fabs(z.re), fabs(z.im)}, wants_y || is_mixed);
  if (z.re < 0) {
    y = (turn.im == 0 ? conjugate(y) * turn.re : conjugate(turn * y)) + times_i(conjugate(j)) * (2 * turn.re);
    j = turn * conjugate(j);
  }
  if (order < 0) {
    const C zero{0, 0}, mixed = j * turn.re - (is_mixed ? y * turn.im : zero);
    y = j * turn.im + (turn.re != 0 ? y * turn.re : zero);
    j = mixed;
  }
  return z.im < 0 ? BesselPair<Real>{conjugate(j), conjugate(y)} : BesselPair<Real>{j, y};
}

}  // namespace fieldscope
