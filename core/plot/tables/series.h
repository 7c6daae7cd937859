// Taylor models: a function over a stretch of the line as a polynomial with a proved error.
#pragma once

#include <array>
#include <span>

#include "core/formula/pixel/instruction.h"

namespace fieldscope {

// In u, which goes from -1 to 1 across the stretch. The error is infinite or NaN if the function is not known to be
// smooth there.
struct Series {
  // With so many, one series spans three turns of a sine.
  static constexpr int most_terms = 32;

  std::array<double, most_terms> coefficients{};  // Zero from `terms` on, if that is over 2.
  int terms = 1;
  double size = 0;  // At least the sum of the coefficients' magnitudes.
  double error = 0;

  // Leaves the higher coefficients alone, since most series are constants or lines and are made very often.
  void set_line(double value, double slope, double doubt);
  // A bound on how far the polynomial gets from its first coefficient.
  double reach() const;
  void add(const Series& other);
  void multiply(const Series& other);
  // Sets the coefficients from `terms` on to zero.
  void pad();
};

// Whether run_series has a rule for it.
bool has_series(Op op);

// Every operand must be a slot. A truth is 1 or 0, and has no series where it changes.
void run_series(std::span<const Instruction> instructions, Series* slots);

}  // namespace fieldscope
