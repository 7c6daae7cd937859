// One z^2+c orbit in fixed point, with the digits held in doubles so that vector FMAs multiply them exactly.
//
// MPFR spends much of such a step on signs, rounding and carries. Here digits have signs of their own, and carries
// move only once a step. The result is the same on every processor.
#pragma once

#include <vector>

#include "core/math/big_complex.h"

namespace fieldscope {

class FixedOrbit {
 public:
  // A digit is at most about 2^21 in size, so a double holds the sum of a thousand products exactly.
  static constexpr int digit_bits = 22;
  // Short of those thousand digits, GMP's faster-than-quadratic products catch up.
  static constexpr long most_bits = 16'384;
  // What can be squared: a part's whole number is one digit.
  static constexpr double largest_part = 1 << 20;
  // Doubles in the widest vector. The digits come in such groups, after one group of zeros.
  static constexpr int group = 8;

  // The whole number first.
  struct Point {
    std::vector<double> re, im;

    bool operator==(const Point&) const = default;
  };

  // At least as many bits stand after the point as `c` has in all.
  FixedOrbit(const BigComplex& start, const BigComplex& c);

  const Point& z() const { return z_; }
  Wide<double> rounded() const;
  void step();

 private:
  Point z_, c_;
};

}  // namespace fieldscope
