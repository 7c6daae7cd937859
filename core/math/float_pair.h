// About 46 bits of precision from the unevaluated sum of two floats, for cards whose doubles are slow.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

struct FloatPair {
  float high, low;

  FloatPair() = default;
  FS_INLINE constexpr FloatPair(float leading, float trailing = 0) : high(leading), low(trailing) {}
  FS_INLINE explicit FloatPair(double value) : high(float(value)), low(float(value - float(value))) {}
  FS_INLINE explicit constexpr FloatPair(int value) : high(float(value)), low(0) {}
  FS_INLINE explicit operator float() const { return high; }

  // a * b + c, with an error near 2^-46 of the larger term. As a friend, it hides nothing in <math.h>.
  FS_INLINE friend FloatPair fma(FloatPair a, FloatPair b, FloatPair c) {
    const float product = a.high * b.high;
    return sum_of({product, fmaf(a.high, b.low, fmaf(a.low, b.high, fmaf(a.high, b.high, -product)))}, c);
  }
  FS_INLINE friend FloatPair operator+(FloatPair a, FloatPair b) { return sum_of(a, b); }
  FS_INLINE friend FloatPair operator*(FloatPair a, FloatPair b) { return fma(a, b, FloatPair(0)); }

 private:
  // Knuth's two-sum recovers what adding the leading parts rounds away.
  FS_INLINE static FloatPair sum_of(FloatPair a, FloatPair b) {
    const float sum = a.high + b.high;
    const float from_b = sum - a.high;
    const float error = ((a.high - (sum - from_b)) + (b.high - from_b)) + (a.low + b.low);
    const float leading = sum + error;
    return {leading, error - (leading - sum)};
  }
};

template <class Real>
inline constexpr bool has_float_range = sizeof(Real) == sizeof(float);
template <>
inline constexpr bool has_float_range<FloatPair> = true;

FS_INLINE bool operator==(FloatPair a, FloatPair b) { return a.high == b.high && a.low == b.low; }
FS_INLINE FloatPair operator-(FloatPair a) { return {-a.high, -a.low}; }
FS_INLINE FloatPair operator-(FloatPair a, FloatPair b) { return a + -b; }

// Exact for a power of two.
FS_INLINE FloatPair scaled(FloatPair a, float power_of_two) { return {a.high * power_of_two, a.low * power_of_two}; }

// So that one body of code serves floats, doubles and pairs.
FS_INLINE FloatPair multiply_add(FloatPair a, FloatPair b, FloatPair c) { return fma(a, b, c); }
FS_INLINE float multiply_add(float a, float b, float c) { return fmaf(a, b, c); }
FS_INLINE double multiply_add(double a, double b, double c) { return fma(a, b, c); }
FS_INLINE float scaled(float a, float power_of_two) { return a * power_of_two; }
FS_INLINE double scaled(double a, float power_of_two) { return a * power_of_two; }

}  // namespace fieldscope
