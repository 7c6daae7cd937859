// What is known of a relation over a box. A truth is an Enclosure with these flags, and carries the plane of one of
// the comparisons that it is made of: the one that says where in the box the graph is.
#pragma once

#include "core/plot/pixel/enclosure.h"

namespace fieldscope {

struct Truth {
  static constexpr u32 nowhere = Doubt::nowhere;
  static constexpr u32 everywhere = 8;
  static constexpr u32 somewhere = 16;  // Valid only for an evaluation that took no fork.
  static constexpr u32 witness = 32;    // The carried comparison is continuous, and the relation holds where it does.
  static constexpr u32 sole = 64;       // The relation holds nowhere else.
  static constexpr u32 region = 128;    // The carried comparison is an inequality.
  static constexpr u32 excluded = 256;  // The boundary in the box is no part of the graph. This is not proved.
  static constexpr int comparison_shift = 9;  // The rest of the flags number it, from 1.
};

// What an evaluation needs and notices beside its result.
struct EvaluationState {
  static constexpr u8 negative = 1, positive = 2;

  u32 watched;  // The comparison whose signs are being collected, or 0.
  u8 signs;
  Sides sides;
};

template <class Real>
FS_INLINE Enclosure<Real> certainly(bool is_true) {
  return exactly<Real>(0, is_true ? Truth::everywhere | Truth::somewhere : Truth::nowhere);
}

// Whether `a` is below zero, or zero, where these count.
template <class Real>
FS_INLINE Enclosure<Real> compared(Enclosure<Real> a, bool below_counts, bool zero_counts, u32 number,
                                   EvaluationState& state) {
  const bool is_total = !a.has(Doubt::partial);
  if (number == state.watched && is_total && state.sides.forks == 0) {
    state.signs |= (a.range.hi < 0 ? EvaluationState::negative : 0) | (a.range.lo > 0 ? EvaluationState::positive : 0);
  }
  const bool may_be_zero = a.range.least_magnitude() == 0;
  const bool may_hold = (below_counts && a.range.lo < 0) || (zero_counts && may_be_zero);
  const bool may_fail = a.range.hi > 0 || (!below_counts && a.range.lo < 0) || (!zero_counts && may_be_zero);
  if (!may_hold || a.has(Doubt::nowhere)) return certainly<Real>(false);
  if (!may_fail && is_total) return certainly<Real>(true);

  // The plane's lowest and highest corners, slack and all, lie on the sides of zero that are needed.
  const Real doubt = a.slack + rounding_error(fabs(a.mid) + a.reach(), 2);
  const bool is_reached = (below_counts ? a.mid : fabs(a.mid)) + doubt < a.tilt();
  const u32 proof = a.has(Doubt::all) ? 0 : Truth::witness | (is_reached ? Truth::somewhere : 0);
  // The boundary is where `a` is zero, or else where its domain ends.
  const bool ends_open = !is_total && !a.has(Doubt::closed_edge);
  const bool is_excluded = below_counts && (ends_open || (may_fail && !zero_counts));
  a.flags = proof | Truth::sole | (below_counts ? Truth::region : 0) | (is_excluded ? Truth::excluded : 0) |
            number << Truth::comparison_shift;
  return a;
}

template <class Real>
FS_INLINE Enclosure<Real> is_defined(const Enclosure<Real>& a) {
  if (a.has(Doubt::nowhere) || !a.has(Doubt::partial)) return certainly<Real>(!a.has(Doubt::nowhere));
  return exactly<Real>(0, a.has(Doubt::closed_edge) ? 0 : Truth::excluded);
}

// Whether both come down to one and the same comparison in the box.
template <class Real>
FS_INLINE bool are_alike(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  return a.has(Truth::sole) && a.flags == b.flags;
}

// Whether the zero lines of two planes cross inside the box however their slack falls. If they do, and both functions
// are continuous, Brouwer's theorem gives a common zero.
template <class Real>
FS_OUTLINE bool surely_cross(Enclosure<Real> a, Enclosure<Real> b) {
  const Real error = rounding_error((fabs(a.mid) + a.reach()) * (fabs(b.mid) + b.reach()), 8);
  const Real room = fabs(a.du * b.dv - a.dv * b.du) - error;
  return fabs(a.mid * b.dv - b.mid * a.dv) + a.slack * fabs(b.dv) + b.slack * fabs(a.dv) < room &&
         fabs(a.mid * b.du - b.mid * a.du) + a.slack * fabs(b.du) + b.slack * fabs(a.du) < room;
}

template <class Real>
FS_INLINE Enclosure<Real> both_true(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  if (a.has(Truth::nowhere) || b.has(Truth::everywhere) || are_alike(a, b)) return a;
  if (b.has(Truth::nowhere) || a.has(Truth::everywhere)) return b;
  if ((a.flags & b.flags & Truth::sole) != 0 && one_is_negative(-a, -b)) return certainly<Real>(false);
  const bool are_curves = (a.flags & b.flags & Truth::witness) != 0 && ((a.flags | b.flags) & Truth::region) == 0;
  // A curve stays a solid line up to its end.
  const auto is_curve = [](u32 flags) { return (flags & (Truth::sole | Truth::region)) == Truth::sole; };
  const u32 excluded = is_curve(a.flags) || is_curve(b.flags) ? 0 : (a.flags | b.flags) & Truth::excluded;
  return exactly<Real>(0, excluded | (are_curves && surely_cross(a, b) ? Truth::somewhere : 0));
}

template <class Real>
FS_INLINE Enclosure<Real> either_true(const Enclosure<Real>& a, const Enclosure<Real>& b) {
  if (a.has(Truth::everywhere) || b.has(Truth::nowhere) || are_alike(a, b)) return a;
  if (b.has(Truth::everywhere) || a.has(Truth::nowhere)) return b;
  constexpr u32 half_plane = Truth::witness | Truth::region;
  if ((a.flags & b.flags & half_plane) == half_plane && one_is_negative(a, b)) return certainly<Real>(true);
  constexpr u32 proofs = Truth::somewhere | Truth::witness;
  Enclosure<Real> carried = a.has(Truth::somewhere) || (b.flags & proofs) == 0 ? a : b;
  carried.flags &= ~(Truth::sole | (Truth::excluded & ~(a.flags & b.flags)));
  return carried;
}

template <class Real>
FS_INLINE Enclosure<Real> selected(const Enclosure<Real>& condition, const Enclosure<Real>& a, const Enclosure<Real>& b,
                                   Sides& sides) {
  if (condition.has(Truth::everywhere | Truth::nowhere)) return condition.has(Truth::everywhere) ? a : b;
  const bool edge_is_defined = !(condition.has(Truth::excluded) ? b : a).has(Doubt::nowhere);
  const bool ends_here = a.has(Doubt::nowhere) != b.has(Doubt::nowhere);
  return doubted(either_side(a, b, sides), ends_here && edge_is_defined ? Doubt::closed_edge : 0);
}

}  // namespace fieldscope
