// Runs a polynomial map's tape in fixed point, with the digits held in doubles so that vector FMAs multiply them
// exactly.
//
// MPFR spends much of such a step on signs, rounding and carries. Here digits have signs of their own, and carries
// move only once an operation. Long products go through a transform. The result is the same on every processor.
#pragma once

#include <algorithm>
#include <vector>

#include "core/escape/deep/big_machine.h"
#include "core/escape/deep/fixed_transform.h"

namespace fieldscope {

class FixedMachine {
 public:
  static constexpr long most_bits = 900'000;
  // The most for which a double holds any sum of products exactly. A digit is at most about half of its base in size.
  static constexpr int digit_bits_for(long bits) {
    return bits <= 16'384 ? 22 : bits <= 80'000 ? 21 : bits <= 300'000 ? 20 : 19;
  }
  // What an operand may be: a part's whole number is one digit.
  static constexpr double largest_part = 1 << 20;
  // Doubles in the widest vector. The digits come in such groups, after one group of zeros.
  static constexpr int group = 8;

  // The whole number first.
  struct Point {
    std::vector<double> re, im;
  };

  struct Format {
    int digits;  // Those in use. Any after them are stale, and of no more weight than rounding.
    double base, inverse_base;
  };

  static bool can_run(const ProgramTape& tape);

  // Starts where `machine`, which runs the same tape, stands. At least as many bits follow the point as that has in
  // all.
  FixedMachine(const OrbitTape& tape, const BigMachine& machine);

  std::span<const Point> state() const { return {slots_.data(), next_.size()}; }
  bool is_at(std::span<const Point> earlier) const;
  // Sets the state of `machine` to this one's.
  void hand_over(BigMachine& machine) const;

  // Later runs keep at least so many bits after the point, or as many as at the start.
  void keep_bits(long bits) {
    if (bits > bits_kept_ || bits <= bits_kept_ - long{group} * digit_bits_) change_length(bits);
  }

  // False if some value is too large. The state is then as it was.
  bool run();
  Wide<double> z() const { return rounded(slots_[0]); }
  Wide<double> result(size_t number) const { return rounded(operand(tape_->results[number])); }
  void move_on();

 private:
  const Point& operand(int number) const { return number < 0 ? uniforms_[~number] : slots_[number]; }
  int digits_of(int number) const {
    return number < 0 ? std::min(uniform_digits_[~number], format_.digits) : format_.digits;
  }
  void change_length(long bits);
  void multiply_add(int a, int b, const Point& c, Point& out);
  Wide<double> rounded(const Point& point) const;

  const OrbitTape* tape_;
  int digit_bits_;
  long bits_kept_ = 0;
  Format format_;
  DigitTransform transform_;
  Point zero_, sums_;
  std::vector<Point> uniforms_, slots_, next_;
  std::vector<int> uniform_digits_;  // Up to the last that is not zero, so that a product with 2 or i costs little.
};

}  // namespace fieldscope
