// Enclosures of the functions that are smooth within their domains.
#pragma once

#include "core/plot/pixel/enclosure.h"

namespace fieldscope {

// The most that CUDA and glibc list for any function used here, gamma and its logarithm aside, is 5.
constexpr int library_ulps = 6;

// The library's `value` of a function at t. The function is known to be exactly `known` at `known_at`.
template <class Real>
FS_INLINE Interval<Real> library_value(Real t, Real value, Real known_at = 0, Real known = 0) {
  return t == known_at ? Interval<Real>{known, known} : padded(value, library_ulps);
}

template <class Real>
FS_INLINE Enclosure<Real> clipped_to_domain(Enclosure<Real> a, Real lo, Real hi, bool with_ends) {
  const auto is_outside = [=](Real low, Real high) {
    return with_ends ? low < lo || high > hi : low <= lo || high >= hi;
  };
  if (is_outside(a.range.hi, a.range.lo)) return exactly<Real>(hi < 2 ? 0 : 2, Doubt::all);
  if (is_outside(a.range.lo, lesser(a.range.hi, RealLimits<Real>::largest)))
    a.flags = Doubt::partial | (with_ends ? a.flags | Doubt::closed_edge : a.flags & ~Doubt::closed_edge);
  a.range = intersection(a.range, {lo, hi});
  return a;
}

// f(a) for a monotone f. at(t) encloses f(t), and bow(range of f) is as along_chord needs.
template <class Real, class At, class Bow>
FS_INLINE Enclosure<Real> monotone(const Enclosure<Real>& a, At at, Bow bow,
                                   Interval<Real> bounds = whole_line<Real>()) {
  Interval<Real> at_lo{}, at_hi{};
  FS_NO_UNROLL for (int end = 0; end < 2; ++end) {
    at_lo = at_hi;
    at_hi = at(end == 0 ? a.range.lo : a.range.hi);
  }
  const Interval<Real> range = intersection(hull(at_lo, at_hi), bounds);
  return along_chord(a, at_lo, at_hi, range, bow(range));
}

// The square of a's width as a share of `scale`. Bows are written with it so that they do not underflow.
template <class Real>
FS_INLINE Real spread_squared(const Enclosure<Real>& a, Real scale = 1) {
  const Real spread = a.range.width() / scale;
  return spread * spread;
}

// An even function of `a` that rises away from zero, from the same function over either half of the line.
template <class Real, class At, class Bow>
FS_INLINE Enclosure<Real> valley(const Enclosure<Real>& a, At at, Bow bow, Real floor_value) {
  const Interval<Real> at_lo = at(a.range.lo), at_hi = at(a.range.hi);
  Interval<Real> range = hull(at_lo, at_hi);
  range.lo = a.range.least_magnitude() == 0 ? floor_value : greater(range.lo, floor_value);
  return along_chord(a, at_lo, at_hi, range, convex(bow(range)));
}

template <class Real>
FS_OUTLINE Enclosure<Real> whole_power(Enclosure<Real> a, u32 exponent) {
  if (exponent < 2) return exponent == 0 ? exactly<Real>(1, a.flags) : a;
  const auto at = [=](Real t) { return whole_power(t, exponent); };
  const auto bow = [&](Interval<Real> range) {
    return Real(exponent) * Real(exponent - 1) * range.magnitude() * spread_squared(a, a.range.magnitude());
  };
  if (exponent % 2 == 0) return valley(a, at, bow, Real(0));
  return monotone(a, at, [&](Interval<Real> range) {
    return Interval<Real>{a.range.lo < 0 ? -bow(range) : 0, a.range.hi > 0 ? bow(range) : 0};
  });
}

template <class Real>
FS_INLINE Enclosure<Real> square_root(const Enclosure<Real>& given) {
  const Enclosure<Real> a = clipped_to_domain<Real>(given, 0, infinity<Real>(), true);
  const Real lo = sqrt_down(a.range.lo), hi = sqrt_up(a.range.hi);
  return along_chord(a, padded(lo, 1), padded(hi, 1), {lo, hi}, -convex(lo * spread_squared(a, a.range.lo) / 4));
}

template <class Real>
FS_OUTLINE Enclosure<Real> scaled_hypotenuse(Enclosure<Real> a, Enclosure<Real> b, Real scale) {
  const Enclosure<Real> size = square_root(squared(a * exactly(scale)) + squared(b * exactly(scale)));
  const Real least = padded(hypot(a.range.least_magnitude(), b.range.least_magnitude()), library_ulps).lo;
  return narrowed(size * exactly(1 / scale), {least, infinity<Real>()});
}

// Operands whose squares would overflow or underflow are scaled first.
template <class Real>
FS_INLINE Enclosure<Real> hypotenuse(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  constexpr Real safe = sizeof(Real) == 4 ? 0x1p50 : 0x1p450, scale = sizeof(Real) == 4 ? 0x1p80 : 0x1p600;
  const Real largest = greater(a.range.magnitude(), b.range.magnitude());
  if (largest > safe || largest < 1 / safe) return scaled_hypotenuse(a, b, largest > safe ? 1 / scale : scale);
  return square_root(squared(a) + squared(b));
}

// An odd root is defined for negative numbers too.
template <class Real>
FS_OUTLINE Enclosure<Real> whole_root(Enclosure<Real> given, u32 degree) {
  const Enclosure<Real> a = degree % 2 == 0 ? clipped_to_domain<Real>(given, 0, infinity<Real>(), true) : given;
  const auto at = [=](Real t) {
    if (t == 0 || fabs(t) == 1) return Interval<Real>{t, t};
    const Real exponent = log(fabs(t)) / Real(degree);
    const Interval<Real> root = padded(exp(exponent), library_ulps + 4 * int(lesser(fabs(exponent) + 1, Real(999))));
    const Interval<Real> positive{greater(root.lo, Real(0)), root.hi};
    return t > 0 ? positive : -positive;
  };
  return monotone(a, at, [&](Interval<Real> range) {
    return wavy(range.magnitude() * spread_squared(a, a.range.least_magnitude()) / Real(degree));
  });
}

template <class Real>
FS_OUTLINE Enclosure<Real> exponential(Enclosure<Real> a) {
  return monotone(
      a, [](Real t) { return library_value<Real>(t, exp(t), 0, 1); },
      [&](Interval<Real> range) { return convex(range.hi * spread_squared(a)); }, {0, infinity<Real>()});
}

template <class Real>
FS_OUTLINE Enclosure<Real> logarithm(Enclosure<Real> given) {
  const Enclosure<Real> a = clipped_to_domain<Real>(given, 0, infinity<Real>(), false);
  return monotone(
      a, [](Real t) { return library_value<Real>(t, log(t), 1); },
      [&](Interval<Real>) { return -convex(spread_squared(a, a.range.lo)); });
}

template <class Real>
FS_OUTLINE Enclosure<Real> exponential_minus_one(Enclosure<Real> a) {
  return monotone(
      a, [](Real t) { return library_value(t, expm1(t)); },
      [&](Interval<Real> range) { return convex(add_up(range.hi, Real(1)) * spread_squared(a)); },
      {-1, infinity<Real>()});
}

template <class Real>
FS_OUTLINE Enclosure<Real> logarithm_of_one_plus(Enclosure<Real> given) {
  const Enclosure<Real> a = clipped_to_domain<Real>(given, -1, infinity<Real>(), false);
  return monotone(
      a, [](Real t) { return library_value(t, log1p(t)); },
      [&](Interval<Real>) { return -convex(spread_squared(a, 1 + a.range.lo)); });
}

// a * log(a), which unlike its factors is small near zero.
template <class Real>
FS_OUTLINE Enclosure<Real> times_own_logarithm(Enclosure<Real> given) {
  const Enclosure<Real> a = clipped_to_domain<Real>(given, 0, infinity<Real>(), false);
  const auto at = [](Real t) { return library_value<Real>(t, t == 0 ? 0 : t * log(t), 1); };
  const Interval<Real> at_lo = at(a.range.lo), at_hi = at(a.range.hi), turn = padded(Real(0.36787944117144233), 0);
  Interval<Real> range = hull(at_lo, at_hi);
  if (a.range.lo <= turn.hi && a.range.hi >= turn.lo) range.lo = lesser(range.lo, -turn.hi);
  return along_chord(a, at_lo, at_hi, range, convex(a.range.lo * spread_squared(a, a.range.lo)));
}

// Holds every whole k for which (k + phase) * pi is in `range`.
template <class Real>
FS_INLINE Interval<Real> half_turns_within(Interval<Real> range, Real phase) {
  // No floating-point number but zero is a multiple of pi / 2, however large it is.
  if (range.lo == range.hi && range.lo != 0) return {1, 0};
  const Real lo = range.lo * Real(1 / half_turn), hi = range.hi * Real(1 / half_turn);
  return {ceil(padded(lo, 2).lo - phase), floor(padded(hi, 2).hi - phase)};
}

template <class Real>
FS_OUTLINE Enclosure<Real> sine_or_cosine(Enclosure<Real> a, bool is_sine) {
  const Interval<Real> turns = half_turns_within(a.range, Real(is_sine ? 0.5 : 0));
  if (turns.lo < turns.hi) return flat<Real>({-1, 1}, a.flags);
  Interval<Real> at_lo{}, at_hi{};
  FS_NO_UNROLL for (int end = 0; end < 2; ++end) {
    const Real t = end == 0 ? a.range.lo : a.range.hi;
    at_lo = at_hi;
    at_hi = library_value<Real>(t, is_sine ? sin(t) : cos(t), 0, is_sine ? 0 : 1);
  }
  Interval<Real> range = intersection(hull(at_lo, at_hi), {-1, 1});
  if (turns.lo == turns.hi && turns.lo / 2 == floor(turns.lo / 2)) range.hi = 1;
  if (turns.lo == turns.hi && turns.lo / 2 != floor(turns.lo / 2)) range.lo = -1;
  const Real spread = spread_squared(a);
  return along_chord(a, at_lo, at_hi, range,
                     {lesser(-range.hi, Real(0)) * spread, greater(-range.lo, Real(0)) * spread});
}

// The bow of asin, and nearly that of atanh, whose slopes grow without bound toward -1 and 1.
template <class Real>
FS_INLINE Real bow_near_one(const Enclosure<Real>& a, bool is_atanh) {
  const Real most = a.range.magnitude(), room = (1 - most) * (1 + most);
  return most * spread_squared(a, room) * (is_atanh ? 2 : sqrt(room));
}

template <class Real>
FS_OUTLINE Enclosure<Real> arc_sine(Enclosure<Real> given) {
  const Enclosure<Real> a = clipped_to_domain<Real>(given, -1, 1, true);
  return monotone(
      a, [](Real t) { return library_value(t, asin(t)); },
      [&](Interval<Real>) { return wavy(bow_near_one(a, false)); });
}

template <class Real>
FS_OUTLINE Enclosure<Real> arc_cosine(Enclosure<Real> given) {
  const Enclosure<Real> a = clipped_to_domain<Real>(given, -1, 1, true);
  return monotone(
      a, [](Real t) { return library_value<Real>(t, acos(t), 1); },
      [&](Interval<Real>) { return wavy(bow_near_one(a, false)); });
}

template <class Real>
FS_OUTLINE Enclosure<Real> arc_tangent(Enclosure<Real> a) {
  const Real scale = greater(a.range.least_magnitude(), Real(1));
  return monotone(
      a, [](Real t) { return library_value(t, atan(t)); },
      [&](Interval<Real>) { return wavy(2 * lesser(a.range.magnitude(), 1 / scale) * spread_squared(a, scale)); });
}

template <class Real>
FS_OUTLINE Enclosure<Real> hyperbolic_sine(Enclosure<Real> a) {
  return monotone(
      a, [](Real t) { return library_value(t, sinh(t)); },
      [&](Interval<Real> range) { return wavy(range.magnitude() * spread_squared(a)); });
}

template <class Real>
FS_OUTLINE Enclosure<Real> hyperbolic_cosine(Enclosure<Real> a) {
  return valley(
      a, [](Real t) { return library_value<Real>(t, cosh(t), 0, 1); },
      [&](Interval<Real> range) { return range.hi * spread_squared(a); }, Real(1));
}

// tanh and erf, whose second derivatives are at most 1 and at most 3 |t|.
template <class Real, class At>
FS_INLINE Enclosure<Real> sigmoid(const Enclosure<Real>& a, At at) {
  const Real bow = lesser(3 * a.range.magnitude(), Real(1)) * spread_squared(a);
  return monotone(a, at, [=](Interval<Real>) { return wavy(bow); }, {-1, 1});
}

template <class Real>
FS_OUTLINE Enclosure<Real> hyperbolic_tangent(Enclosure<Real> a) {
  return sigmoid(a, [](Real t) { return library_value(t, tanh(t)); });
}

template <class Real>
FS_OUTLINE Enclosure<Real> error_function(Enclosure<Real> a) {
  return sigmoid(a, [](Real t) { return library_value(t, erf(t)); });
}

// Its second derivative is at most 1, and at most 4 t^2 + 2 times its value.
template <class Real>
FS_OUTLINE Enclosure<Real> complementary_error_function(Enclosure<Real> a) {
  const Real most = a.range.magnitude();
  return monotone(
      a, [](Real t) { return library_value<Real>(t, erfc(t), 0, 1); },
      [&](Interval<Real> range) { return wavy(lesser(Real(1), (4 * most * most + 2) * range.hi) * spread_squared(a)); },
      {0, 2});
}

template <class Real>
FS_OUTLINE Enclosure<Real> area_sine(Enclosure<Real> a) {
  return monotone(
      a, [](Real t) { return library_value(t, asinh(t)); },
      [&](Interval<Real>) { return wavy(spread_squared(a, greater(a.range.least_magnitude(), Real(1)))); });
}

template <class Real>
FS_OUTLINE Enclosure<Real> area_cosine(Enclosure<Real> given) {
  const Enclosure<Real> a = clipped_to_domain<Real>(given, 1, infinity<Real>(), true);
  const Real scale = sqrt(a.range.lo - 1) * sqrt(a.range.lo + 1);
  return monotone(
      a, [](Real t) { return library_value<Real>(t, acosh(t), 1); },
      [&](Interval<Real>) { return -convex(a.range.lo / scale * spread_squared(a, scale)); });
}

template <class Real>
FS_OUTLINE Enclosure<Real> area_tangent(Enclosure<Real> given) {
  const Enclosure<Real> a = clipped_to_domain<Real>(given, -1, 1, false);
  return monotone(
      a, [](Real t) { return library_value(t, atanh(t)); },
      [&](Interval<Real>) { return wavy(bow_near_one(a, true)); });
}

}  // namespace fieldscope
