// Enclosures of the functions that have poles, jumps or cuts.
#pragma once

#include "core/plot/pixel/smooth.h"

namespace fieldscope {

template <class Real>
FS_OUTLINE Enclosure<Real> tangent(Enclosure<Real> a, Sides& sides) {
  const Interval<Real> poles = half_turns_within(a.range, Real(0.5));
  if (poles.lo < poles.hi) return flat(whole_line<Real>(), a.flags | Doubt::partial);
  const Interval<Real> at_lo = library_value(a.range.lo, tan(a.range.lo));
  const Interval<Real> at_hi = library_value(a.range.hi, tan(a.range.hi));
  if (poles.lo == poles.hi) {
    // If the pole is in truth just outside the range, these overlap and hold everything between the ends.
    const u32 flags = a.flags | Doubt::partial;
    return either_side(flat<Real>({at_lo.lo, infinity<Real>()}, flags),
                       flat<Real>({-infinity<Real>(), at_hi.hi}, flags), sides);
  }
  const Interval<Real> range{at_lo.lo, at_hi.hi};
  const Real most = range.magnitude();
  return along_chord(a, at_lo, at_hi, range, wavy(2 * most * (1 + most * most) * spread_squared(a)));
}

// A function of `a` that takes only whole values, from `lo` to `hi`.
template <class Real>
FS_OUTLINE Enclosure<Real> staircase(Real lo, Real hi, u32 flags, Sides& sides) {
  if (hi - lo == 1) return either_side(exactly(lo, flags), exactly(hi, flags), sides);
  return flat<Real>({lo, hi}, lo == hi ? flags : flags | Doubt::broken);
}

template <class Real>
FS_INLINE Enclosure<Real> rounded_down(const Enclosure<Real>& a, Sides& sides) {
  return staircase<Real>(floor(a.range.lo), floor(a.range.hi), a.flags, sides);
}

template <class Real>
FS_INLINE Enclosure<Real> rounded(const Enclosure<Real>& a, Sides& sides) {
  return staircase<Real>(round(a.range.lo), round(a.range.hi), a.flags, sides);
}

template <class Real>
FS_OUTLINE Enclosure<Real> sign_of(Enclosure<Real> a, Sides& sides) {
  Real lo = (a.range.lo > 0) - (a.range.lo < 0), hi = (a.range.hi > 0) - (a.range.hi < 0);
  if (hi - lo == 2 && sides.can_fork()) {
    a.flags |= Doubt::broken;
    if (!sides.takes_second()) return exactly(lo, a.flags);
    lo = 0;
  }
  return staircase(lo, hi, a.flags, sides);
}

template <class Real>
FS_OUTLINE Enclosure<Real> floored_remainder(Enclosure<Real> a, Enclosure<Real> b, Sides& sides) {
  // The quotient of two numbers may be too large to have a fraction, but their remainder is exact.
  constexpr Real large_quotient = 1 << 16;
  const Real top = a.range.lo, bottom = b.range.lo;
  if (top == a.range.hi && bottom == b.range.hi && bottom != 0 && fabs(top) > large_quotient * fabs(bottom)) {
    const Real rest = fmod(top, bottom), shift = rest != 0 && (rest < 0) != (bottom < 0) ? bottom : 0;
    return flat(Interval<Real>{rest, rest} + Interval<Real>{shift, shift}, a.flags | b.flags);
  }
  return narrowed(a - b * rounded_down(quotient(a, b, sides), sides), hull(b.range, {0, 0}));
}

// The angle of the point (x, y).
template <class Real>
FS_OUTLINE Enclosure<Real> angle_of(Enclosure<Real> y, Enclosure<Real> x, Sides& sides) {
  const Interval<Real> pi = pi_interval<Real>(), bounds{y.range.lo >= 0 ? 0 : -pi.hi, pi.hi};
  const Real across = x.range.least_magnitude(), up = y.range.least_magnitude();
  if (across == 0 && up == 0) return flat(bounds, x.flags | y.flags | Doubt::partial);
  const bool is_steep = up > across;
  const Enclosure<Real> angle = arc_tangent(is_steep ? quotient(-x, y, sides) : quotient(y, x, sides));
  if (!is_steep && x.range.lo > 0) return angle;
  const Interval<Real> turn = is_steep ? Interval<Real>{pi.lo / 2, pi.hi / 2} : pi;
  const Enclosure<Real> above = narrowed(angle + flat(turn), bounds),
                        below = narrowed(angle - flat(turn), -hull(pi, -pi));
  return y.range.lo >= 0 ? above : y.range.hi < 0 ? below : either_side(below, above, sides);
}

template <class Real>
FS_INLINE Enclosure<Real> signed_whole_power(const Enclosure<Real>& a, int exponent, Sides& sides) {
  const Enclosure<Real> power = whole_power(a, u32(exponent < 0 ? -exponent : exponent));
  return exponent < 0 ? quotient(exactly<Real>(1), power, sides) : power;
}

// a^b over the part of the box where a >= 0. If `is_self`, a and b are one function.
template <class Real>
FS_OUTLINE Enclosure<Real> positive_power(Enclosure<Real> a, Enclosure<Real> b, bool is_self) {
  if (a.range.hi < 0 || (a.range.hi == 0 && b.range.hi < 0)) return exactly<Real>(0, Doubt::all);
  Enclosure<Real> power = a.range.hi == 0 ? flat<Real>({Real(b.range.hi > 0 ? 0 : 1), Real(b.range.lo > 0 ? 0 : 1)})
                                          : exponential(is_self ? times_own_logarithm(a) : b * logarithm(a));
  const bool is_whole = a.range.lo > 0 || (a.range.lo == 0 && b.range.lo > 0);
  power.flags = a.flags | b.flags | (is_whole ? 0 : Doubt::partial | (b.range.lo > 0 ? Doubt::closed_edge : 0));
  return power;
}

// A negative number has a power only where the exponent is whole.
template <class Real>
FS_OUTLINE Enclosure<Real> general_power(Enclosure<Real> a, Enclosure<Real> b, bool is_self, Sides& sides) {
  constexpr Real largest_whole = 1 << 24;
  const Real first = ceil(b.range.lo), last = floor(b.range.hi);
  const bool has_one_whole = first == last && fabs(first) < largest_whole;
  if (has_one_whole && b.range.width() == 0) return doubted(signed_whole_power(a, int(first), sides), b.flags);
  const Enclosure<Real> positive = positive_power(a, b, is_self);
  if (a.range.lo >= 0 || first > last) return positive;
  const Interval<Real> size = positive_power(flat<Real>({greater(-a.range.hi, Real(0)), -a.range.lo}), b, false).range;
  const Enclosure<Real> negative = has_one_whole ? signed_whole_power(narrowed(a, {a.range.lo, 0}), int(first), sides)
                                                 : either_side(flat(-size), flat(size), sides);
  return either_side(positive, doubted(negative, a.flags | b.flags | Doubt::partial), sides);
}

constexpr int gamma_ulps = 16;  // CUDA lists at most 11, for gamma or for its logarithm where it is used here.
constexpr double gamma_least_at = 1.4616321449683623;

// For a > 0, where gamma is convex with one minimum.
template <class Real>
FS_OUTLINE Enclosure<Real> positive_gamma(Enclosure<Real> a) {
  const Interval<Real> turn = padded(Real(gamma_least_at), 0), least = padded(Real(0.8856031944108887), 0);
  const Interval<Real> at_lo = padded(tgamma(a.range.lo), gamma_ulps), at_hi = padded(tgamma(a.range.hi), gamma_ulps);
  Interval<Real> range = hull(at_lo, at_hi);
  if (a.range.lo <= turn.hi && a.range.hi >= turn.lo) range.lo = least.lo;
  // gamma'' = gamma * (digamma^2 + trigamma).
  const Real inverse = 1 / a.range.lo, digamma = greater(log(a.range.hi), -log(a.range.lo)) + inverse;
  const Real bow = range.hi * (digamma * digamma + inverse + inverse * inverse) * spread_squared(a);
  return along_chord(a, at_lo, at_hi, range, convex(bow));
}

// sin(pi a). The nearest whole number comes off first, and exactly, so that the result is accurate beside its zeros.
template <class Real>
FS_INLINE Enclosure<Real> sine_of_half_turns(const Enclosure<Real>& a) {
  const Real whole = round(a.mid);
  const Enclosure<Real> sine = sine_or_cosine(flat(pi_interval<Real>()) * (a - exactly(whole)), true);
  return whole / 2 == floor(whole / 2) ? sine : -sine;
}

template <class Real>
FS_OUTLINE Enclosure<Real> gamma_function(Enclosure<Real> a, Sides& sides) {
  if (a.range.lo > 0) return positive_gamma(a);
  if (a.range.hi >= 1) return flat(whole_line<Real>(), a.flags | Doubt::partial);
  const Enclosure<Real> pi = flat(pi_interval<Real>());
  const Enclosure<Real> mirror = narrowed(exactly<Real>(1) - a, {RealLimits<Real>::tiny, infinity<Real>()});
  return quotient(pi, sine_of_half_turns(a) * positive_gamma(mirror), sides);
}

// glibc's lgamma sets a global variable, over which threads would race.
template <class Real>
FS_INLINE Real real_log_gamma(Real t) {
#if defined(__GLIBC__) && !defined(__CUDA_ARCH__)
  int sign = 0;
  return Real(lgamma_r(t, &sign));
#else
  return lgamma(t);
#endif
}

// For a > 0, where it is convex too.
template <class Real>
FS_OUTLINE Enclosure<Real> positive_log_gamma(Enclosure<Real> a) {
  const Interval<Real> turn = padded(Real(gamma_least_at), 0), least = padded(Real(-0.12148629053584961), 0);
  Interval<Real> at_lo{}, at_hi{};
  FS_NO_UNROLL for (int end = 0; end < 2; ++end) {
    const Real t = end == 0 ? a.range.lo : a.range.hi;
    at_lo = at_hi;
    at_hi = t == 1 || t == 2 ? Interval<Real>{0, 0} : padded(real_log_gamma(t), gamma_ulps);
  }
  Interval<Real> range = hull(at_lo, at_hi);
  if (a.range.lo <= turn.hi && a.range.hi >= turn.lo) range.lo = least.lo;
  // The second derivative, trigamma, is below 1/t + 1/t^2.
  return along_chord(a, at_lo, at_hi, range, convex((a.range.lo + 1) * spread_squared(a, a.range.lo)));
}

// ln |gamma(a)|.
template <class Real>
FS_OUTLINE Enclosure<Real> log_gamma(Enclosure<Real> a) {
  if (a.range.lo > 0) return positive_log_gamma(a);
  if (a.range.hi >= 1) return flat(whole_line<Real>(), a.flags | Doubt::partial);
  const Enclosure<Real> log_pi = flat(padded(Real(1.1447298858494002), 0));
  const Enclosure<Real> mirror = narrowed(exactly<Real>(1) - a, {RealLimits<Real>::tiny, infinity<Real>()});
  return log_pi - logarithm(absolute(sine_of_half_turns(a))) - positive_log_gamma(mirror);
}

}  // namespace fieldscope
