// One step of a tape.
#pragma once

#include "core/formula/pixel/op.h"

namespace fieldscope {

// An operand is the number of a slot, or the complement of the number of a uniform: a value that is the same in the
// whole picture, such as a slider's.
struct alignas(16) Instruction {
  static constexpr int denominators = 1024;

  Op op;
  u8 real_operands;  // A bit each for a and b, if it is known to have no imaginary part.
  u16 out;           // It may be an operand's slot.
  int a, b;          // b repeats a if there is only one.
  int c;             // The third operand, or the node's integer; for a power_ratio, with its denominator.

  FS_INLINE bool a_is_real() const { return (real_operands & 1U) != 0; }
  FS_INLINE bool b_is_real() const { return (real_operands & 2U) != 0; }
  FS_INLINE int integer() const { return c; }
  FS_INLINE int denominator() const { return c & (denominators - 1); }
  FS_INLINE int numerator() const { return (c - denominator()) / denominators; }

  // A loop's own instruction has a limit on its trips; its `repeat` has the loop's operation and the way back.
  static constexpr int operations = 256;
  FS_INLINE int most_trips() const { return c; }
  FS_INLINE Op repeated() const { return Op(c % operations); }
  FS_INLINE int body_length() const { return c / operations; }
};

template <Op op>
struct Is {};

}  // namespace fieldscope
