// What sums, products and integrals must know of enclosures.
#pragma once

#include "core/formula/pixel/loop.h"
#include "core/plot/pixel/enclosure.h"

namespace fieldscope {

template <class Number>
struct LoopNumbers<Enclosure<Number>> {
  using Real = Number;
  using Point = Number;
  using Value = Enclosure<Number>;

  FS_INLINE static Value of(Real a) { return exactly(a); }
  FS_INLINE static Real real(const Value& a) { return a.mid; }
  FS_INLINE static Real probe(const Value& a) { return a.mid + Real(0.7548776662) * a.du + Real(0.5698402910) * a.dv; }
  FS_INLINE static Real size(const Value& a) { return a.range.magnitude(); }
  FS_INLINE static Real noise(const Value& a) { return a.slack; }

  FS_INLINE static Point point(const Value& a) {
    return is_infinite(a) ? (a.range.lo > 0 ? a.range.hi : a.range.lo) : a.mid;
  }
  // Each point of an integral would otherwise want a fork of its own.
  FS_INLINE static Value at(Point t) { return exactly(t, Doubt::aside); }
  FS_INLINE static Value over(const Value& a) { return flat(a.range, Doubt::aside); }
  // By more than the rounding of a constant such as pi, at which the integrand may be infinite.
  FS_INLINE static bool is_spread(const Value& a) {
    return !is_infinite(a) && (a.tilt() > 0 || !(a.range.width() <= rounding_error(a.mid, 16)));
  }
  // A jump of the integrand is no jump of the integral.
  FS_INLINE static Value edge(const Value& bound, const Value& integrand) {
    return (bound - exactly(bound.mid)) * flat(integrand.range, integrand.flags & Doubt::partial);
  }

  FS_INLINE static Value with_doubts(const Value& a, const Value& other) { return doubted(a, other.flags); }
  FS_INLINE static Value with_error(Value a, Real error) {
    a.flags &= ~Doubt::aside;
    return a + flat<Real>({-error, error});
  }

  FS_INLINE static bool is_undefined(const Value& a) { return a.has(Doubt::nowhere); }
  FS_INLINE static Value unknown() { return flat(whole_line<Real>(), Doubt::partial | Doubt::broken); }
  // If a strip may be undefined, the trouble may lie in it, and so outside the range for part of the box.
  FS_INLINE static Value undefined(const Value& so_far) {
    return so_far.has(Doubt::partial) ? flat(so_far.range, Doubt::partial | Doubt::broken)
                                      : exactly<Real>(0, Doubt::all);
  }

 private:
  FS_INLINE static bool is_infinite(const Value& a) { return a.range.least_magnitude() >= RealLimits<Real>::largest; }
};

}  // namespace fieldscope
