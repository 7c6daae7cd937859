// Runs a map's tape on complex numbers.
#pragma once

#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {

struct LeafInstruction {
  Op op;
  bool a_is_real, b_is_real;
  int out, a, b, c;
  int integer, denominator;
};

template <class Real>
struct ComplexMachine {
  using C = Complex<Real>;

  C* slots;
  const Real* numbers;
  C z, c, previous_z;

  FS_INLINE void operator()(const LeafInstruction& step) const {
    if (step.op == Op::constant || step.op == Op::parameter) {
      slots[step.out] = {numbers[step.integer], 0};
    } else if (step.op == Op::variable) {
      slots[step.out] = step.integer == 2 ? z : step.integer == 3 ? c : previous_z;
    } else {
      const int third =
          step.op == Op::power_ratio ? step.integer * Instruction::denominators + step.denominator : step.c;
      const Instruction plain{step.op, u8(int(step.a_is_real) + 2 * int(step.b_is_real)), 0, step.a, step.b, third};
      slots[step.out] = execute(ComplexArithmetic<Real>(), plain, [&](int slot) { return slots[slot]; });
    }
  }
};

}  // namespace fieldscope
