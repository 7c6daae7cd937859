// Intervals of real numbers, rounded outward. Exact results stay exact.
#pragma once

#include "core/plot/pixel/rounding.h"

namespace fieldscope {

// A bound that overflows goes outward, so lo is never plus infinity and hi never minus infinity.
template <class Real>
struct Interval {
  Real lo, hi;

  FS_INLINE Real width() const { return hi - lo; }
  FS_INLINE Real middle() const { return lo / 2 + hi / 2; }
  // The largest and the smallest absolute value.
  FS_INLINE Real magnitude() const { return greater(-lo, hi); }
  FS_INLINE Real least_magnitude() const { return greater(greater(lo, -hi), Real(0)); }
  FS_INLINE bool is_exactly(Real value) const { return lo == value && hi == value; }
};

template <class Real>
FS_INLINE Interval<Real> whole_line() {
  return {-infinity<Real>(), infinity<Real>()};
}

// Holds every number that `value` is within `ulps` of, even if it overflowed.
template <class Real>
FS_INLINE Interval<Real> padded(Real value, int ulps) {
  const Real finite = clamped(value, -RealLimits<Real>::largest, RealLimits<Real>::largest);
  const Real error = rounding_error(finite, ulps + 1);
  return {finite - error, finite + error};
}

template <class Real>
FS_INLINE Interval<Real> pi_interval() {
  return padded(Real(half_turn), 0);
}

template <class Real>
FS_INLINE Interval<Real> hull(Interval<Real> a, Interval<Real> b) {
  return {lesser(a.lo, b.lo), greater(a.hi, b.hi)};
}

// Has lo > hi if they share no point.
template <class Real>
FS_INLINE Interval<Real> intersection(Interval<Real> a, Interval<Real> b) {
  return {greater(a.lo, b.lo), lesser(a.hi, b.hi)};
}

template <class Real>
FS_INLINE Interval<Real> operator-(Interval<Real> a) {
  return {-a.hi, -a.lo};
}

template <class Real>
FS_INLINE Interval<Real> operator+(Interval<Real> a, Interval<Real> b) {
  return {add_down(a.lo, b.lo), add_up(a.hi, b.hi)};
}

template <class Real>
FS_INLINE Interval<Real> operator*(Interval<Real> a, Interval<Real> b) {
  const bool lo_keeps = a.lo >= 0, hi_keeps = a.hi >= 0;
  return {lesser(multiply_down(a.lo, lo_keeps ? b.lo : b.hi), multiply_down(a.hi, hi_keeps ? b.lo : b.hi)),
          greater(multiply_up(a.lo, lo_keeps ? b.hi : b.lo), multiply_up(a.hi, hi_keeps ? b.hi : b.lo))};
}

// Zero may be one end of `b`, but not inside it or all of it.
template <class Real>
FS_INLINE Interval<Real> operator/(Interval<Real> a, Interval<Real> b) {
  if (b.lo < 0) {
    a = -a;
    b = -b;
  }
  const Real least = fabs(b.lo);
  return {quotient_down(a.lo, a.lo >= 0 ? b.hi : least), quotient_up(a.hi, a.hi <= 0 ? b.hi : least)};
}

template <class Real>
FS_INLINE Interval<Real> whole_power(Real base, u32 exponent) {
  Interval<Real> result{1, 1};
  Interval<Real> factor{fabs(base), fabs(base)};
  for (u32 bits = exponent;; bits /= 2) {
    if (bits % 2 != 0) result = {multiply_down(result.lo, factor.lo), multiply_up(result.hi, factor.hi)};
    if (bits < 2) break;
    factor = {multiply_down(factor.lo, factor.lo), multiply_up(factor.hi, factor.hi)};
  }
  return base < 0 && exponent % 2 != 0 ? -result : result;
}

}  // namespace fieldscope
