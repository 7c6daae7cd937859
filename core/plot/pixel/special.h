// Enclosures of the special functions that core/math computes. Between the ends of a range they rest on bounds for
// the second derivative. At the ends they allow several times the largest error that tests against MPFR have found.
#pragma once

#include "core/math/bessel.h"
#include "core/math/further_functions.h"
#include "core/math/zeta.h"
#include "core/plot/pixel/discontinuous.h"

namespace fieldscope {

template <class Real>
FS_INLINE Interval<Real> give_or_take(Real value, Real error) {
  if (isnan(value) || !(error < infinity<Real>()))
    return isnan(value) || fabs(value) < infinity<Real>() ? whole_line<Real>() : padded(value, 1 << 20);
  return padded(value, 0) + Interval<Real>{-error, error};
}

template <class Real>
FS_INLINE Real ulps_of(Real size, Real ulps) {
  return fabs(size) * (ulps * RealLimits<Real>::epsilon);
}

// f(a) for an f whose bow is at most `bow` in size, and that need not be monotone.
template <class Real>
FS_INLINE Enclosure<Real> within_bow(const Enclosure<Real>& a, Interval<Real> at_lo, Interval<Real> at_hi, Real bow,
                                     bool is_monotone, Interval<Real> bounds) {
  if (!(bow >= 0)) bow = a.range.width() == 0 ? 0 : infinity<Real>();
  const Interval<Real> range = hull(at_lo, at_hi) + wavy(is_monotone ? 0 : bow * Real(0.126));
  return along_chord(a, at_lo, at_hi, intersection(range, bounds), wavy(bow));
}

// For an order that is not negative, and x that is not either unless the order is one whole number.
template <class Real>
FS_OUTLINE Enclosure<Real> plain_bessel(Interval<Real> order, Enclosure<Real> x, bool is_y) {
  const Real middle = order.middle(), nearest = x.range.least_magnitude();
  const Interval<Real> bounds = is_y ? whole_line<Real>() : Interval<Real>{-1, 1};
  if (x.range.magnitude() == infinity<Real>()) return flat(bounds, x.flags);
  Interval<Real> at_lo{}, at_hi{};
  Real modulus = 0;  // The most that |J + iY| can be.
  FS_NO_UNROLL for (int end = 0; end < 2; ++end) {
    const Real t = end == 0 ? x.range.lo : x.range.hi;
    at_lo = at_hi;
    if (t == 0) {
      at_hi = is_y ? padded(-infinity<Real>(), 0) : Interval<Real>{Real(order.hi == 0), Real(order.lo == 0)};
      modulus = infinity<Real>();
      continue;
    }
    const auto [j, y] = bessel(middle, Complex<Real>{t, 0}, is_y);
    const bool is_before_zeros = !is_y && fabs(t) <= greater(order.lo, Real(2));
    const Real size = is_y              ? fabs(j.re) + fabs(y.re)
                      : is_before_zeros ? fabs(j.re)
                                        : lesser(Real(1), 1 / cbrt(fabs(t)));
    // How fast it may change with the order, as a share of its size.
    const Real drift =
        order.width() == 0 ? 0 : expm1(order.width() * (4 + log(fabs(t) + 2 * order.hi + 2) - log(fabs(t))));
    const Real error = ulps_of(size, 32 + 4 * middle - 2 * log(lesser(fabs(t), Real(1)))) +
                       (drift == 0 ? 0 : (size + RealLimits<Real>::tiny) * drift);
    at_hi = drift < 1 ? give_or_take(is_y ? y.re : j.re, error) : bounds;
    modulus = greater(modulus, drift < 1 ? size + error : infinity<Real>());
  }
  // By Bessel's equation, or as a quarter of the second difference of orders.
  const Real above = order.hi + 2;
  Real bow = modulus * (1 + above / nearest) * (1 + above / nearest) * spread_squared(x);
  if (!is_y) {
    const bool is_smooth = order.lo >= 2 || (order.width() == 0 && middle == floor(middle));
    bow = is_smooth ? spread_squared(x) : 2 * (spread_squared(x) + spread_squared(x, nearest));
    if (nearest > above + 1) bow = lesser(bow, spread_squared(x) * Real(0.8) / sqrt(nearest - above));
  }
  // Neither turns between 0 and its order. J_0 falls as far as 3, and Y rises as far as 2.
  const Real first_turn = is_y ? order.lo + 2 : order.hi == 0 ? 3 : order.lo;
  const bool is_monotone = (x.range.lo >= 0 || x.range.hi <= 0) && x.range.magnitude() <= first_turn;
  return within_bow(x, at_lo, at_hi, bow, is_monotone, bounds);
}

template <class Real>
FS_OUTLINE Enclosure<Real> bessel_function(Enclosure<Real> order, Enclosure<Real> x, bool is_y) {
  const Interval<Real> orders = order.range;
  x.flags |= order.flags;
  if (orders.magnitude() > highest_bessel_order) return flat(whole_line<Real>(), x.flags | Doubt::partial);
  const bool has_whole = ceil(orders.lo) <= orders.hi, is_whole = has_whole && orders.width() == 0;
  // J reaches negative x only at whole orders.
  if (!is_y && has_whole && !is_whole && (x.range.lo < 0 || (x.range.lo == 0 && orders.lo <= 0)))
    return flat(orders.lo < 0 ? whole_line<Real>() : Interval<Real>{-1, 1}, x.flags | Doubt::partial);
  if (is_y || !is_whole) x = clipped_to_domain<Real>(x, 0, infinity<Real>(), !is_y && orders.lo > 0);
  if (x.has(Doubt::nowhere)) return x;
  const Interval<Real> sizes{orders.least_magnitude(), orders.magnitude()};
  const Enclosure<Real> same = plain_bessel(sizes, x, is_y);
  if (orders.lo >= 0) return same;
  if (is_whole) return sizes.lo / 2 == floor(sizes.lo / 2) ? same : -same;
  const Enclosure<Real> turns = flat(sizes), other = plain_bessel(sizes, x, !is_y);
  const Enclosure<Real> mirrored =
      same * sine_of_half_turns(turns + exactly(Real(0.5))) + (is_y ? other : -other) * sine_of_half_turns(turns);
  return orders.hi <= 0 ? mirrored : flat(hull(same.range, mirrored.range), x.flags);
}

// From -1 on it falls on each side of its pole, and its second derivative is within 0.02 of that of 1/(a - 1).
template <class Real>
FS_OUTLINE Enclosure<Real> right_zeta(Enclosure<Real> a, Sides& sides) {
  Interval<Real> at_lo{}, at_hi{};
  FS_NO_UNROLL for (int end = 0; end < 2; ++end) {
    const Real t = end == 0 ? a.range.lo : a.range.hi, value = complex_zeta(Complex<Real>{t, 0}).re;
    at_lo = at_hi;
    at_hi = padded(value, t < 1 ? 256 : 32);
  }
  if (a.range.lo <= 1 && a.range.hi >= 1) {
    const u32 flags = a.flags | Doubt::partial;
    const Enclosure<Real> none = exactly<Real>(0, Doubt::all);
    return either_side(a.range.lo < 1 ? flat<Real>({-infinity<Real>(), at_lo.hi}, flags) : none,
                       a.range.hi > 1 ? flat<Real>({at_hi.lo, infinity<Real>()}, flags) : none, sides);
  }
  const Real distance = greater(a.range.lo - 1, 1 - a.range.hi);
  const Real bow = 2 * spread_squared(a, distance) / distance + Real(0.02) * spread_squared(a);
  return within_bow(a, at_lo, at_hi, bow, true, whole_line<Real>());
}

template <class Real>
FS_OUTLINE Enclosure<Real> zeta_function(Enclosure<Real> a, Sides& sides) {
  if (a.range.lo >= -1) return right_zeta(a, sides);
  if (a.range.hi > Real(-0.25)) return flat(whole_line<Real>(), a.flags | (a.range.hi < 1 ? 0 : Doubt::partial));
  const Enclosure<Real> mirror = narrowed(exactly<Real>(1) - a, {Real(1.25), infinity<Real>()});
  const Enclosure<Real> log_turn = flat(padded(Real(1.83787706640934548356), 0));
  return exactly<Real>(2) * exponential(positive_log_gamma(mirror) - mirror * log_turn) * right_zeta(mirror, sides) *
         sine_of_half_turns(a * exactly(Real(0.5)));
}

// For a >= 0, where each is monotone.
template <class Real>
FS_OUTLINE Enclosure<Real> positive_polygamma(Enclosure<Real> a, int order) {
  a.range.lo = greater(a.range.lo, Real(0));
  const auto at = [=](Real t) {
    const Interval<Real> at_pole{Real(0.5) / RealLimits<Real>::tiny, infinity<Real>()};
    if (t < RealLimits<Real>::tiny) return order % 2 == 0 ? -at_pole : at_pole;
    if (t == infinity<Real>()) return Interval<Real>{0, order == 0 ? t : 0};
    const Real value = polygamma_on_the_right(order, Complex<Real>{t, 0}).re;
    return give_or_take(value, ulps_of(fabs(value) + (order == 0 ? 2 : 0), Real(16 + 3 * order)));
  };
  return monotone(a, at, [&](Interval<Real> range) {
    const Real size = order == 0 ? 1 + 2 / a.range.lo : Real((order + 1) * (order + 2)) * range.magnitude();
    return wavy(size * spread_squared(a, a.range.lo));
  });
}

// Where a <= 0, by reflection between two poles.
template <class Real>
FS_OUTLINE Enclosure<Real> polygamma_after(Enclosure<Real> a, Real pole, int order) {
  const Interval<Real> unit{0, 1};
  const Enclosure<Real> one = exactly<Real>(1), mirror = narrowed(one - a, {0, infinity<Real>()});
  const Enclosure<Real> rest =
      positive_polygamma(mirror, order) - positive_polygamma(narrowed(exactly(pole + 1) - a, unit), order);
  return positive_polygamma(narrowed(a - exactly(pole), unit), order) + (order % 2 == 0 ? rest : -rest);
}

template <class Real>
FS_OUTLINE Enclosure<Real> polygamma_function(Enclosure<Real> a, int order, Sides& sides) {
  if (a.range.lo > 0) return positive_polygamma(a, order);
  const Real first = ceil(a.range.lo), last = floor(a.range.hi);
  if (first > last) return polygamma_after(a, last, order);
  if (a.range.width() == 0) return exactly<Real>(0, Doubt::all);
  if (first < last) return flat(whole_line<Real>(), a.flags | Doubt::partial);
  const u32 flags = a.flags | Doubt::partial;
  const Enclosure<Real> none = exactly<Real>(0, Doubt::all);
  return either_side(
      a.range.lo < first ? polygamma_after(flat<Real>({a.range.lo, first}, flags), first - 1, order) : none,
      a.range.hi > first ? polygamma_after(flat<Real>({first, a.range.hi}, flags), first, order) : none, sides);
}

// Only branches 0 and -1 have real values.
template <class Real>
FS_OUTLINE Enclosure<Real> lambert_function(Enclosure<Real> a, int branch) {
  if (branch != 0 && branch != -1) return exactly<Real>(0, Doubt::all);
  const Interval<Real> start = padded(Real(-inverse_e), 0);
  if (a.range.hi < start.lo || (branch != 0 && a.range.lo >= 0)) return exactly<Real>(0, Doubt::all);
  if (a.range.lo <= start.hi) a.flags |= Doubt::partial | Doubt::closed_edge;
  if (branch != 0 && a.range.hi >= 0) a.flags = (a.flags | Doubt::partial) & ~Doubt::closed_edge;
  a.range = intersection(a.range, {start.lo, branch == 0 ? infinity<Real>() : 0});
  const auto at = [=](Real t) {
    if (t == 0 && branch == 0) return Interval<Real>{0, 0};
    if (t == infinity<Real>() || (branch != 0 && t > -RealLimits<Real>::tiny))
      return branch == 0 ? Interval<Real>{80, t} : Interval<Real>{-infinity<Real>(), -80};
    const Real value = lambert_w(branch, Complex<Real>{greater(t, Real(-inverse_e)), 0}).re;
    return give_or_take(value, ulps_of(value, 8 + 8 / greater(fabs(1 + value), sqrt(RealLimits<Real>::epsilon))));
  };
  // W'' is -(W + 2) e^(-2W) / (1 + W)^3.
  const auto bow = [&](Interval<Real> w) {
    const Real room = branch == 0 ? 1 + w.lo : -1 - w.hi, spread = a.range.width() * exp(-w.lo) / room;
    return wavy((fabs(w.lo) + 2) * spread * spread / room);
  };
  return monotone(a, at, bow,
                  branch == 0 ? Interval<Real>{-1, infinity<Real>()} : Interval<Real>{-infinity<Real>(), -1});
}

// Its nth derivative is at most 1/(n + 1), and at most 2/|a|.
template <class Real>
FS_OUTLINE Enclosure<Real> sinc_function(Enclosure<Real> a, int order) {
  const auto most = [](int n, Real t) { return padded(lesser(1 / Real(n + 1), 2 / fabs(t)), 1).hi; };
  const Real nearest = a.range.least_magnitude(), size = lesser(Real(1), most(order, nearest));
  if (!(a.range.width() < 4)) return flat(wavy(size), a.flags);
  Interval<Real> at_lo{}, at_hi{};
  FS_NO_UNROLL for (int end = 0; end < 2; ++end) {
    const Real t = end == 0 ? a.range.lo : a.range.hi;
    at_lo = at_hi;
    at_hi = give_or_take(complex_sinc(order, Complex<Real>{t, 0}).re, ulps_of(most(order, t), Real(24)));
  }
  return within_bow(a, at_lo, at_hi, most(order + 2, nearest) * spread_squared(a), false, wavy(size));
}

// 1/gamma(a), which has no poles.
template <class Real>
FS_OUTLINE Enclosure<Real> reciprocal_gamma(Enclosure<Real> a, Sides& sides) {
  if (a.range.lo > 0) return quotient(exactly<Real>(1), positive_gamma(a), sides);
  if (a.range.hi >= 1) return flat(whole_line<Real>(), a.flags);
  const Enclosure<Real> mirror = narrowed(exactly<Real>(1) - a, {RealLimits<Real>::tiny, infinity<Real>()});
  return sine_of_half_turns(a) * positive_gamma(mirror) * flat(padded(Real(1 / half_turn), 0));
}

template <class Real>
FS_OUTLINE Enclosure<Real> binomial_coefficient(Enclosure<Real> n, Enclosure<Real> k, Sides& sides) {
  const Enclosure<Real> one = exactly<Real>(1);
  const auto is_whole = [](Interval<Real> a) { return a.width() == 0 && a.lo == floor(a.lo); };
  if (is_whole(n.range) && n.range.lo >= 0 && is_whole(k.range) && 2 * k.range.lo > n.range.lo) k = n - k;
  if (is_whole(k.range) && k.range.lo <= longest_binomial_product) {
    Enclosure<Real> product = exactly(Real(k.range.lo >= 0), n.flags | k.flags);
    FS_NO_UNROLL for (int j = 1; Real(j) <= k.range.lo; ++j) {
      product = quotient(product * (n - exactly(Real(j - 1))), exactly(Real(j)), sides);
    }
    return product;
  }
  const Enclosure<Real> top = n + one, left = k + one, right = top - k;
  if (top.range.lo > 0 && left.range.lo > 0 && right.range.lo > 0)
    return exponential(positive_log_gamma(top) - positive_log_gamma(left) - positive_log_gamma(right));
  // A whole k cancels the poles.
  if (top.range.lo <= 0 && ceil(top.range.lo) <= top.range.hi && ceil(k.range.lo) <= k.range.hi)
    return flat(whole_line<Real>(), n.flags | k.flags | Doubt::partial);
  return gamma_function(top, sides) * reciprocal_gamma(left, sides) * reciprocal_gamma(right, sides);
}

}  // namespace fieldscope
