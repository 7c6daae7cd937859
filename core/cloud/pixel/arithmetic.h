// Complex numbers, but a function of an operand that is known to be real is computed as a real one.
#pragma once

#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {

// The sine of x, or with `is_cosine` its cosine, to within a few roundings of 1. Unlike the library's it has no branch
// and no table, so it vectorises, and every back end gets the same bits.
template <bool is_cosine, class Real>
FS_INLINE Real plain_wave(Real x) {
  constexpr bool is_double = sizeof(Real) == sizeof(double);
  constexpr auto rounder = Real(is_double ? 0x1.8p52 : 0x1.8p23);  // A sum with this has no fraction.
  constexpr auto per_half_turn = Real(1 / half_turn), pi_high = Real(half_turn);
  constexpr auto pi_low = Real(is_double ? 1.2246467991473532e-16 : half_turn - double(pi_high));
  const Real rounded = is_cosine ? fma(x, per_half_turn, Real(0.5)) + rounder : fma(x, per_half_turn, rounder);
  const Real half_turns = is_cosine ? (rounded - rounder) - Real(0.5) : rounded - rounder;
  Real rest = fma(-half_turns, pi_low, fma(-half_turns, pi_high, x));
  rest = fabs(rest) > 2 ? 0 : rest;  // So large an x has no digits left within a turn.
  const Real square = rest * rest;
  Real series = Real(-1 / 39916800.0);
  if constexpr (is_double) {
    const Real tail = fma(fma(-1 / 121645100408832000.0, square, 1 / 355687428096000.0), square, -1 / 1307674368000.0);
    series = fma(fma(tail, square, 1 / 6227020800.0), square, series);
  }
  series = fma(fma(series, square, Real(1 / 362880.0)), square, Real(-1 / 5040.0));
  series = fma(fma(series, square, Real(1 / 120.0)), square, Real(-1 / 6.0));
  const Real sine = fma(series * square, rest, rest);
  if constexpr (is_double) {
    return bit_cast<double>(bit_cast<u64>(sine) ^ bit_cast<u64>(rounded) << 63);
  } else {
    return bit_cast<float>(bit_cast<u32>(sine) ^ bit_cast<u32>(rounded) << 31);
  }
}

template <class Number>
struct CloudArithmetic {
  using Real = Number;
  using Value = Complex<Real>;
  static constexpr u32 operations = ComplexArithmetic<Real>::operations;
  static constexpr bool has_real_waves = true;

  FS_INLINE static Value number(double value) { return {Real(value), 0}; }

  template <Op op>
  FS_INLINE Value rule(Is<op> which, Value a, Value b, Value c, Instruction step) const {
    if constexpr (op == Op::sin || op == Op::cos) {
      if (step.a_is_real()) return {plain_wave<op == Op::cos>(a.re), 0};
    } else if constexpr (op == Op::sqrt) {
      if (step.a_is_real()) {
        const Real root = sqrt(fabs(a.re));
        return a.re < 0 ? Value{0, root} : Value{root, 0};
      }
    } else if constexpr (op == Op::exp || op == Op::sign || op == Op::tan || op == Op::tanh || op == Op::atan) {
      if (step.a_is_real()) return {RealArithmetic<Real>().rule(which, a.re, b.re, c.re, step), 0};
    }
    return ComplexArithmetic<Real>().rule(which, a, b, c, step);
  }
};

}  // namespace fieldscope
