// About 46 bits of precision from the unevaluated sum of two floats, for cards whose doubles are slow.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

struct FloatPair {
  float high, low;

  FloatPair() = default;
  FS_INLINE constexpr FloatPair(float leading, float trailing = 0) : high(leading), low(trailing) {}
  FS_INLINE explicit FloatPair(double value) : high(float(value)), low(float(value - float(value))) {}
  FS_INLINE explicit operator float() const { return high; }
};

FS_INLINE bool operator==(FloatPair a, FloatPair b) { return a.high == b.high && a.low == b.low; }
FS_INLINE FloatPair operator-(FloatPair a) { return {-a.high, -a.low}; }

// Exact for a power of two.
FS_INLINE FloatPair scaled(FloatPair a, float power_of_two) { return {a.high * power_of_two, a.low * power_of_two}; }

// a * b + c, with an error near 2^-46 of the larger term.
FS_INLINE FloatPair multiply_add(FloatPair a, FloatPair b, FloatPair c) {
  const float product = a.high * b.high;
  const float product_error = fmaf(a.high, b.low, fmaf(a.low, b.high, fmaf(a.high, b.high, -product)));
  // Knuth's two-sum recovers what adding the leading parts rounds away.
  const float sum = product + c.high;
  const float from_c = sum - product;
  const float error = ((product - (sum - from_c)) + (c.high - from_c)) + (product_error + c.low);
  const float high = sum + error;
  return {high, error - (high - sum)};
}

// So that one body of code serves floats, doubles and pairs.
FS_INLINE float multiply_add(float a, float b, float c) { return fmaf(a, b, c); }
FS_INLINE double multiply_add(double a, double b, double c) { return fma(a, b, c); }
FS_INLINE float scaled(float a, float power_of_two) { return a * power_of_two; }
FS_INLINE double scaled(double a, float power_of_two) { return a * power_of_two; }

}  // namespace fieldscope
