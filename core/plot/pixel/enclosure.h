// What is known of a function over a box, and arithmetic on that knowledge.
#pragma once

#include "core/plot/pixel/interval.h"

namespace fieldscope {

// Doubts about a value. Each passes on to whatever is computed from it.
struct Doubt {
  static constexpr u32 partial = 1;  // It may be undefined somewhere in the box.
  static constexpr u32 broken = 2;   // It may jump.
  static constexpr u32 nowhere = 4;  // It is undefined in all of the box.
  static constexpr u32 all = 7;
  // Not a doubt, but passed on like one: the value only serves to bound another, and is never worth a fork.
  static constexpr u32 aside = 8;
  // Nor is this: the edge of the domain belongs to it, as that of sqrt does. It only decides how that edge is drawn.
  static constexpr u32 closed_edge = 16;
};

// With u and v running from -1 to 1 across the box, the value, wherever it is defined, lies in `range` and within
// `slack` of the plane mid + du*u + dv*v. The range is exact where it can be. The plane sees through repeated
// variables, since its slack shrinks with the square of the box, and it says where in the box a zero lies.
template <class Real>
struct alignas(sizeof(Real) == 4 ? 16 : 8) Enclosure {
  Interval<Real> range;
  Real mid, du, dv, slack;
  u32 flags;
  u32 unused;  // nvcc would carry padding about in a register for each byte.

  FS_INLINE bool has(u32 flag) const { return (flags & flag) != 0; }
  FS_INLINE Real tilt() const { return fabs(du) + fabs(dv); }
  FS_INLINE Real reach() const { return tilt() + slack; }
};

// A box that straddles a pole or a jump is evaluated once for each side, because the hull of both sides would hide
// the gap between them. This walks through the combinations, and gives hulls past `most_forks` of them.
struct Sides {
  u8 most_forks, forks, choices;

  FS_INLINE bool can_fork() const { return forks < most_forks; }
  FS_INLINE bool takes_second() { return (choices >> forks++) % 2 != 0; }

  // After an evaluation. Returns false, ready for another box, if every combination has been seen.
  FS_INLINE bool advance() {
    while (forks > 0) {
      choices ^= 1 << --forks;
      if ((choices >> forks) % 2 != 0) {
        forks = 0;
        return true;
      }
    }
    return false;
  }
};

// Knows only a range.
template <class Real>
FS_INLINE Enclosure<Real> flat(Interval<Real> range, u32 flags = 0) {
  if (range.lo > range.hi) return {{0, 0}, 0, 0, 0, 0, Doubt::all};
  if (range.lo == range.hi) return {range, range.lo, 0, 0, 0, flags};
  if (!(range.width() <= RealLimits<Real>::largest)) return {range, 0, 0, 0, infinity<Real>(), flags};
  return {range, range.middle(), 0, 0, range.width() / 2 + rounding_error(range.magnitude(), 2), flags};
}

template <class Real>
FS_INLINE Enclosure<Real> exactly(Real value, u32 flags = 0) {
  return {{value, value}, value, 0, 0, 0, flags};
}

template <class Real>
FS_INLINE Enclosure<Real> doubted(Enclosure<Real> a, u32 flags) {
  a.flags |= flags & ~Doubt::aside;
  return a;
}

// Ends every operation. Pays for one rounding of each coefficient of the plane and a few of the slack, lets the plane
// narrow the range, and drops a plane that says less than the range does or has overflowed.
template <class Real>
FS_INLINE Enclosure<Real> settled(Enclosure<Real> a) {
  constexpr Real margin = 1 + 8 * RealLimits<Real>::epsilon;
  const Real error = rounding_error(fabs(a.mid) + a.tilt());
  a.slack = (a.slack + error) * margin;
  const Real reach = (a.reach() + error) * margin;
  if (reach < infinity<Real>()) a.range = intersection(a.range, {a.mid - reach, a.mid + reach});
  return 2 * a.slack < a.range.width() ? a : flat(a.range, a.flags);
}

template <class Real>
FS_INLINE Enclosure<Real> narrowed(Enclosure<Real> a, Interval<Real> bounds) {
  a.range = intersection(a.range, bounds);
  return settled(a);
}

// `first` and `second` cover the two sides of a jump or a pole.
template <class Real>
FS_INLINE Enclosure<Real> either_side(const Enclosure<Real>& first, const Enclosure<Real>& second, Sides& sides) {
  if (first.has(Doubt::nowhere) != second.has(Doubt::nowhere)) {
    return doubted(first.has(Doubt::nowhere) ? second : first, Doubt::partial);
  }
  if (sides.can_fork() && !first.has(Doubt::aside))
    return doubted(sides.takes_second() ? second : first, Doubt::broken);
  return flat(hull(first.range, second.range), first.flags | second.flags | Doubt::broken);
}

// Bounds on f'' times the squared width of f's argument.
template <class Real>
FS_INLINE Interval<Real> convex(Real bow) {
  return {0, bow};
}

template <class Real>
FS_INLINE Interval<Real> wavy(Real bow) {
  return {-bow, bow};
}

// f(a), given f at the ends of a's range, f's range, and its bow. A function strays from its chord by at most an
// eighth of its bow, so the plane needs no values beyond the two that the range needs.
template <class Real>
FS_INLINE Enclosure<Real> along_chord(const Enclosure<Real>& a, Interval<Real> at_lo, Interval<Real> at_hi,
                                      Interval<Real> range, Interval<Real> bow) {
  constexpr Real bow_margin = 1.001;  // Bows are computed without regard to rounding.
  const Real width = a.range.width();
  const Real rise = at_hi.middle() - at_lo.middle();
  const Real slope = rise / width;
  const Real climb = slope * (a.mid - a.range.lo);
  const Real error = greater(at_lo.width(), at_hi.width()) / 2 + RealLimits<Real>::tiny * greater(width, Real(1)) +
                     rounding_error(fabs(at_lo.lo) + fabs(rise) + fabs(climb), 3);
  return settled<Real>({range, at_lo.middle() + climb - (bow.lo + bow.hi) / 16, slope * a.du, slope * a.dv,
                        fabs(slope) * a.slack + bow.width() * (bow_margin / 16) + error, a.flags});
}

template <class Real>
FS_INLINE Enclosure<Real> operator-(const Enclosure<Real>& a) {
  return {-a.range, -a.mid, -a.du, -a.dv, a.slack, a.flags};
}

template <class Real>
FS_INLINE Enclosure<Real> operator+(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  return settled<Real>(
      {a.range + b.range, a.mid + b.mid, a.du + b.du, a.dv + b.dv, a.slack + b.slack, a.flags | b.flags});
}

template <class Real>
FS_INLINE Enclosure<Real> operator-(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  return a + -b;
}

template <class Real>
FS_INLINE Enclosure<Real> product_within(const Enclosure<Real>& a, const Enclosure<Real>& b, Interval<Real> range) {
  const Real slack = fabs(a.mid) * b.slack + fabs(b.mid) * a.slack + a.reach() * b.reach() +
                     rounding_error(fabs(a.mid) * b.tilt() + fabs(b.mid) * a.tilt());
  return settled<Real>(
      {range, a.mid * b.mid, a.mid * b.du + b.mid * a.du, a.mid * b.dv + b.mid * a.dv, slack, a.flags | b.flags});
}

template <class Real>
FS_INLINE Enclosure<Real> operator*(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  return product_within(a, b, a.range * b.range);
}

template <class Real>
FS_INLINE Enclosure<Real> squared(const Enclosure<Real>& a) {
  const Real least = a.range.least_magnitude(), most = a.range.magnitude();
  const Real half_bow = a.reach() * a.reach() / 2;
  return settled<Real>({{multiply_down(least, least), multiply_up(most, most)},
                        fma(a.mid, a.mid, half_bow),
                        2 * a.mid * a.du,
                        2 * a.mid * a.dv,
                        2 * fabs(a.mid) * a.slack + half_bow,
                        a.flags});
}

template <class Real>
FS_OUTLINE Enclosure<Real> quotient(Enclosure<Real> a, Enclosure<Real> b, Sides& sides) {
  if (b.range.least_magnitude() > 0) {
    const Interval<Real> at_lo = padded(1 / b.range.lo, 0), at_hi = padded(1 / b.range.hi, 0);
    const Interval<Real> range = hull(at_lo, at_hi);
    const Real spread = b.range.width() / b.range.least_magnitude();
    const Interval<Real> bow = convex(2 * range.magnitude() * spread * spread);
    return product_within(a, along_chord(b, at_lo, at_hi, range, b.range.lo > 0 ? bow : -bow), a.range / b.range);
  }
  const u32 flags = ((a.flags | b.flags) & ~Doubt::closed_edge) | Doubt::partial;
  const Enclosure<Real> none = exactly<Real>(0, Doubt::all);
  return either_side(b.range.lo < 0 ? flat(a.range / Interval<Real>{b.range.lo, 0}, flags) : none,
                     b.range.hi > 0 ? flat(a.range / Interval<Real>{0, b.range.hi}, flags) : none, sides);
}

// `a`, which is known to equal top / bottom at some point of each, provided that this is defined and continuous.
template <class Real>
FS_OUTLINE Enclosure<Real> bounded_by_quotient(Enclosure<Real> a, Enclosure<Real> top, Enclosure<Real> bottom) {
  if (top.has(Doubt::all) || bottom.has(Doubt::all) || bottom.range.least_magnitude() == 0) return a;
  const Interval<Real> range = top.range / bottom.range;
  if (top.slack + range.magnitude() * bottom.slack < a.slack * bottom.range.least_magnitude()) {
    Sides none{};
    const Enclosure<Real> other = quotient(top, bottom, none);
    if (other.slack < a.slack) a = {a.range, other.mid, other.du, other.dv, other.slack, a.flags};
  }
  return narrowed(a, range);
}

template <class Real>
FS_INLINE Enclosure<Real> absolute(const Enclosure<Real>& a) {
  if (a.range.lo >= 0) return a;
  if (a.range.hi <= 0) return -a;
  const Real left = -a.range.lo, right = a.range.hi, most = a.range.magnitude();
  return along_chord<Real>(a, {left, left}, {right, right}, {0, most},
                           convex(16 * lesser(left, right) * (most / a.range.width())));
}

template <class Real>
FS_INLINE Enclosure<Real> minimum(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  const Interval<Real> range{lesser(a.range.lo, b.range.lo), lesser(a.range.hi, b.range.hi)};
  if (a.range.hi <= b.range.lo) return doubted(a, b.flags);
  if (b.range.hi <= a.range.lo) return doubted(b, a.flags);
  return flat(range, a.flags | b.flags);
}

// Whether a or b is negative at each point, as when two half-planes overlap along their edges. It is so if a weighted
// sum of them is negative, and these weights make opposite slopes cancel.
template <class Real>
FS_INLINE bool one_is_negative(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  const Real of_a = b.tilt(), of_b = a.tilt();
  const Real highest = (a.mid + a.slack) * of_a + (b.mid + b.slack) * of_b + fabs(a.du * of_a + b.du * of_b) +
                       fabs(a.dv * of_a + b.dv * of_b);
  return highest + rounding_error((fabs(a.mid) + a.reach()) * of_a + (fabs(b.mid) + b.reach()) * of_b, 4) < 0;
}

// A function with the sign of min(a, b), which is all that a comparison with zero needs.
template <class Real>
FS_INLINE Enclosure<Real> sign_minimum(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  if (!a.has(Doubt::partial) && !b.has(Doubt::partial)) {
    if (a.range.hi < 0 || b.range.lo > 0) return a;
    if (b.range.hi < 0 || a.range.lo > 0) return b;
    if (one_is_negative(a, b)) return exactly<Real>(-1);
  }
  return minimum(a, b);
}

}  // namespace fieldscope
