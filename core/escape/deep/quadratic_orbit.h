// The state of one z^2+c orbit at high precision, in two kinds of number. Each step takes two multiplications.
#pragma once

#include <array>

#include "core/math/big_complex.h"

namespace fieldscope {

class FloatingOrbit {
 public:
  FloatingOrbit(const BigComplex& start, const BigComplex& c) : z_(start), c_(c), scratch_(c) {}

  const BigComplex& z() const { return z_; }
  Wide<double> rounded() const { return z_.to_wide(); }
  void step();

 private:
  BigComplex z_, c_, scratch_;
};

// At a few hundred bits, MPFR spends more on rounding and exponents than on multiplying. This does without both.
class FixedOrbit {
 public:
  // Past this, MPFR's short products win.
  static constexpr long most_bits = 1024;
  // The square of a part must fit the one limb before the point.
  static constexpr double largest_part = 1e9;

  // Two's complement, least limb first.
  using Number = std::array<mp_limb_t, most_bits / GMP_NUMB_BITS + 1>;
  struct Point {
    Number re, im;

    bool operator==(const Point&) const = default;
  };

  // As many bits stand after the point as `c` has in all.
  FixedOrbit(const BigComplex& start, const BigComplex& c);

  const Point& z() const { return z_; }
  Wide<double> rounded() const;
  void step();

 private:
  Number from_big(mpfr_srcptr value) const;
  bool is_negative(const Number& value) const;
  void multiply_add(Number& out, const Number& a, const Number& b, const Number& addend) const;

  int limbs_;
  Point z_, c_;
};

}  // namespace fieldscope
