// Runs a tape on offsets: each node gives f(A + a) - f(A) from its operands' offsets and the reference's stored
// values, in a form that never subtracts two nearly equal numbers.
#pragma once

#include "core/formula/pixel/op.h"
#include "core/math/complex_functions.h"
#include "core/math/wide.h"

namespace fieldscope {

struct OffsetInstruction {
  static constexpr int fixed = -1;  // In place of a slot: the operand is the same for every pixel.

  Op op;
  int out, a, b;
  // Columns of the reference's row. For sin and cos, b_column holds the other of the two at A.
  int own_column, a_column, b_column;
};

// Below this exponent, f(a) is a to the last bit for sin, expm1 and log1p.
template <class Real>
constexpr int linear_exponent = -Format<Real>::digits - 2;

template <class Real>
FS_INLINE Wide<Real> wide_one() {
  return {1, 0, 0};
}

template <class Real>
FS_OUTLINE Wide<Real> wide_exp(Complex<Real> a) {
  const Real octaves = clamped<Real>(floor(a.re / Real(ln2)), -wide_exponent_limit, wide_exponent_limit);
  return widen(complex_exp<Real>({fma(octaves, Real(-ln2), a.re), a.im}), int(octaves));
}

template <class Real>
FS_OUTLINE Complex<Real> wide_log(Wide<Real> a) {
  return complex_log(a.mantissa()) + Complex<Real>{Real(a.exponent) * Real(ln2), 0};
}

template <class Real>
FS_OUTLINE Wide<Real> wide_expm1(Wide<Real> wide) {
  if (wide.exponent < linear_exponent<Real>) return wide;
  const Complex<Real> a = narrow(wide);
  if (wide.exponent >= 0) return wide_exp(a) - wide_one<Real>();
  const Complex<Real> half = unit_at_angle(a.im / 2);
  const Real growth = expm1(a.re);
  const Complex<Real> turn_less_one{-2 * half.im * half.im, 2 * half.im * half.re};
  return widen(turn_less_one * (growth + 1) + Complex<Real>{growth, 0});
}

// log(A + a) - log(A), each on the principal branch.
template <class Real>
FS_OUTLINE Wide<Real> log_offset(Wide<Real> big_a, Wide<Real> a) {
  const Wide<Real> moved = big_a + a;
  Wide<Real> result = a / big_a;
  if (result.exponent >= -1) return widen(wide_log(moved) - wide_log(big_a));
  if (result.exponent >= linear_exponent<Real>) {
    const Complex<Real> ratio = narrow(result);
    result = widen<Real>({log1p(fma(Real(2), ratio.re, squared_length(ratio))) / 2, atan2(ratio.im, 1 + ratio.re)});
  }
  const bool crosses_cut = big_a.re + moved.re < 0 && (big_a.im < 0) != (moved.im < 0);
  return crosses_cut ? result + widen<Real>({0, Real(moved.im < 0 ? -2 * half_turn : 2 * half_turn)}) : result;
}

// For f = sin or cos: f(A + a) - f(A) = 2 sin(a/2) (f'(A) cos(a/2) - f(A) sin(a/2)).
template <class Real>
FS_OUTLINE Wide<Real> wave_offset(Wide<Real> value, Wide<Real> slope, Wide<Real> a) {
  Wide<Real> sine = times_power_of_two(a, -1);
  Wide<Real> cosine = wide_one<Real>();
  if (a.exponent >= linear_exponent<Real>) {
    const Complex<Real> half = narrow(sine);
    sine = widen(complex_sin(half));
    cosine = widen(complex_cos(half));
  }
  return times_power_of_two(sine, 1) * sum_of_products(slope, cosine, -value, sine);
}

// (A + a)^(B + b) - P, where P = A^B.
template <class Real>
FS_OUTLINE Wide<Real> power_offset(Wide<Real> power, Wide<Real> big_a, Wide<Real> a, Wide<Real> big_b, Wide<Real> b) {
  if (!big_a.is_zero() && !(big_a + a).is_zero()) {
    return power * wide_expm1(sum_of_products(big_b + b, log_offset(big_a, a), b, widen(wide_log(big_a))));
  }
  if (a.is_zero() || (big_b + b).is_zero()) return {};
  return big_a.is_zero() ? wide_exp(narrow(big_b + b) * wide_log(a)) - power : -power;
}

// |A + a| - |A| = Re((2A + a) conj(a)) / (|A + a| + |A|). For real values this is the Burning Ship's case split.
template <class Real>
FS_INLINE Wide<Real> abs_offset(Wide<Real> big_a, Wide<Real> a) {
  const Wide<Real> moved = big_a + a;
  if (big_a.im == 0 && a.im == 0) {
    const Wide<Real> change = (big_a.re < 0) == (moved.re < 0) ? a : big_a + moved;
    return moved.re < 0 ? -change : change;
  }
  const auto size = [](Wide<Real> z) { return widen<Real>({sqrt(squared_length(z.mantissa())), 0}, z.exponent); };
  const Wide<Real> product = (big_a + moved) * conjugate(a);
  return widen<Real>({product.re, 0}, product.exponent) / (size(moved) + size(big_a));
}

template <class Real>
struct OffsetMachine {
  using W = Wide<Real>;

  W* slots;
  const W* row;  // The reference's values at this step.
  W z, c, previous_z;

  FS_INLINE void operator()(const OffsetInstruction& step) const { slots[step.out] = evaluate(step); }

  FS_INLINE W evaluate(const OffsetInstruction& step) const {
    const bool a_fixed = step.a == OffsetInstruction::fixed;
    const bool b_fixed = step.b == OffsetInstruction::fixed;
    const W a = a_fixed ? W() : slots[step.a];
    const W b = b_fixed ? W() : slots[step.b];
    const W& own = row[step.op == Op::variable ? 0 : step.own_column];
    const W& big_a = row[step.a_column];
    const W& big_b = row[step.b_column];
    switch (step.op) {
      case Op::variable: return step.own_column == 2 ? z : step.own_column == 3 ? c : previous_z;
      case Op::negate: return -a;
      case Op::conj: return conjugate(a);
      case Op::re: return widen<Real>({a.re, 0}, a.exponent);
      case Op::im: return widen<Real>({a.im, 0}, a.exponent);
      case Op::abs: return abs_offset(big_a, a);
      case Op::square: return (times_power_of_two(big_a, 1) + a) * a;
      case Op::exp: return own * wide_expm1(a);
      case Op::log: return log_offset(big_a, a);
      case Op::sin: return wave_offset(own, big_b, a);
      case Op::cos: return wave_offset(own, -big_b, a);
      case Op::add: return a_fixed ? b : b_fixed ? a : a + b;
      case Op::subtract: return a_fixed ? -b : b_fixed ? a : a - b;
      case Op::multiply: return a_fixed ? big_a * b : b_fixed ? a * big_b : sum_of_products(big_a + a, b, a, big_b);
      case Op::divide: return b_fixed ? a / big_b : multiply_add(-own, b, a) / (big_b + b);
      case Op::power: return power_offset(own, big_a, a, big_b, b);
      default: return {};
    }
  }
};

}  // namespace fieldscope
