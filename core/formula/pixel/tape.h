// One step of a tape: the flat form of a graph, which interpreters run over a small array of slots.
#pragma once

#include "core/formula/pixel/op.h"

namespace fieldscope {

struct Instruction {
  Op op;
  bool a_is_real, b_is_real;  // Known to have no imaginary part, when the tape runs on complex numbers.
  int out, a, b, c;           // Slots. An operand that the Op lacks is slot 0. `out` may be an operand's slot.
  int integer, denominator;   // As in Node, but for a constant or a parameter `integer` indexes the tape's numbers.
};

}  // namespace fieldscope
