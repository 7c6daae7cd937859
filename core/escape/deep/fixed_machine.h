// Runs a polynomial map's tape in fixed point, with the digits held in doubles so that vector FMAs multiply them
// exactly.
//
// MPFR spends much of such a step on signs, rounding and carries. Here digits have signs of their own, and carries
// move only once an operation. The result is the same on every processor.
#pragma once

#include <vector>

#include "core/escape/deep/big_machine.h"

namespace fieldscope {

class FixedMachine {
 public:
  // A digit is at most about 2^21 in size, so a double holds the sum of two thousand products exactly.
  static constexpr int digit_bits = 22;
  // Short of those digits, GMP's faster-than-quadratic products catch up.
  static constexpr long most_bits = 16'384;
  // What an operand may be: a part's whole number is one digit.
  static constexpr double largest_part = 1 << 20;
  // Doubles in the widest vector. The digits come in such groups, after one group of zeros.
  static constexpr int group = 8;

  // The whole number first.
  struct Point {
    std::vector<double> re, im;

    bool operator==(const Point&) const = default;
  };

  static bool can_run(const ProgramTape& tape);

  // Starts where `machine`, which runs the same tape, stands. At least as many bits follow the point as that has in
  // all.
  FixedMachine(const OrbitTape& tape, const BigMachine& machine);

  std::span<const Point> state() const { return {slots_.data(), next_.size()}; }
  // Sets the state of `machine` to this one's.
  void hand_over(BigMachine& machine) const;

  // False if some value is too large. The state is then as it was.
  bool run();
  Wide<double> result(size_t number) const;
  void move_on();

 private:
  const Point& operand(int number) const { return number < 0 ? uniforms_[~number] : slots_[number]; }
  int digits_of(int number) const { return number < 0 ? uniform_digits_[~number] : static_cast<int>(zero_.re.size()); }

  const OrbitTape* tape_;
  Point zero_;
  std::vector<Point> uniforms_, slots_, next_;
  std::vector<int> uniform_digits_;  // Up to the last that is not zero, so that a product with 2 or i costs little.
};

}  // namespace fieldscope
