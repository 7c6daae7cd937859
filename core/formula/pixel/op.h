// The operations of an expression graph. Every evaluator is a switch over these.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

enum class Op : u8 {
  // Leaves.
  constant,  // Graph::constants()[integer]: real and exact.
  pi,
  euler,
  imaginary_unit,
  undefined,  // The value of a piecewise formula where no piece applies.
  parameter,  // Graph::parameters()[integer]: real.
  x,
  y,
  z,
  c,
  previous_z,

  // Functions of a.
  negate,
  square,
  power_int,    // a^integer, for |integer| >= 3 and for 0, -1 and -2. 0^0 is 1.
  power_ratio,  // a^(integer/denominator) in lowest terms. Real: an odd denominator takes the real root.
  sqrt,
  cbrt,
  exp,
  log,  // Natural. Other bases are quotients.
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  erf,
  gamma,
  abs,
  sign,
  floor,
  ceil,
  round,  // Halves go away from zero.
  conj,
  re,
  im,
  arg,

  // Functions of a and b.
  add,
  subtract,
  multiply,
  divide,
  power,  // Real: a > 0, or a = 0 with b >= 0, or a < 0 with a whole b.
  mod,    // Floored.
  min,
  max,
  atan2,  // The angle of the point (b, a).
  hypot,
  image,  // The scene's image at column a and row b. Only fields have it.

  // Truth values. There is no `not`: the parser pushes it into the comparisons, all false where a side is undefined.
  less,
  less_equal,
  equal,
  not_equal,
  both,
  either,

  select,  // b where a is true, else c.
};

}  // namespace fieldscope
