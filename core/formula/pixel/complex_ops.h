// Runs a tape on complex numbers.
//
// Functions that only make sense for reals are extended thus: floor, ceil, round and mod work on each part, sign is
// z/|z|, and min, max, atan2 and the order comparisons look at real parts. Truth values are 1 and 0.
#pragma once

#include "core/formula/pixel/tape.h"
#include "core/math/complex_functions.h"

namespace fieldscope {

// In a node or instruction for Op::multiply, this `integer` means that operand c is added to the product.
constexpr int multiply_then_add = 1;

// The rare and the slow, kept out of line so that the interpreter's loop stays small.
template <class Real>
FS_OUTLINE Complex<Real> rare_complex_op(Op op, Complex<Real> a, Complex<Real> b) {
  using C = Complex<Real>;
  const auto floored_mod = [](Real value, Real period) { return value - period * floor(value / period); };
  switch (op) {
    case Op::cbrt: return complex_power(a, C{Real(1.0 / 3), 0});
    case Op::asin: return -times_i(complex_asinh(times_i(a)));
    case Op::acos: return C{Real(half_turn / 2), 0} + times_i(complex_asinh(times_i(a)));
    case Op::atan: return -times_i(complex_atanh(times_i(a)));
    case Op::asinh: return complex_asinh(a);
    case Op::acosh: return complex_acosh(a);
    case Op::atanh: return complex_atanh(a);
    case Op::erf: return complex_erf(a);
    case Op::gamma: return complex_gamma(a);
    case Op::sign: return a == C{0, 0} ? a : a / C{length(a), 0};
    case Op::floor: return {floor(a.re), floor(a.im)};
    case Op::ceil: return {ceil(a.re), ceil(a.im)};
    case Op::round: return {round(a.re), round(a.im)};
    case Op::arg: return {argument(a), 0};
    case Op::mod: return {floored_mod(a.re, b.re), floored_mod(a.im, b.im == 0 ? b.re : b.im)};
    case Op::min: return b.re < a.re ? b : a;
    case Op::max: return a.re < b.re ? b : a;
    case Op::atan2: return {argument(C{b.re, a.re}), 0};
    case Op::hypot: return {hypot(length(a), length(b)), 0};
    case Op::less: return {Real(a.re < b.re), 0};
    case Op::less_equal: return {Real(a.re <= b.re), 0};
    case Op::equal: return {Real(a == b), 0};
    case Op::not_equal: return {Real(larger_part(a - b) > 0), 0};
    case Op::both: return {Real(a.re != 0 && b.re != 0), 0};
    case Op::either: return {Real(a.re != 0 || b.re != 0), 0};
    default: return {not_a_number<Real>(), not_a_number<Real>()};
  }
}

template <class Real>
struct ComplexMachine {
  using C = Complex<Real>;

  C* slots;
  const Real* numbers;  // See tape_numbers.
  C z, c, previous_z;   // x and y are the parts of z.

  FS_INLINE void operator()(const Instruction& step) const { slots[step.out] = evaluate(step); }

  FS_INLINE C evaluate(const Instruction& step) const {
    const C& a = slots[step.a];
    const C& b = slots[step.b];
    switch (step.op) {
      case Op::constant:
      case Op::parameter: return {numbers[step.integer], 0};
      case Op::pi: return {Real(half_turn), 0};
      case Op::euler: return {Real(2.71828182845904523536), 0};
      case Op::imaginary_unit: return {0, 1};
      case Op::undefined: return {not_a_number<Real>(), not_a_number<Real>()};
      case Op::x: return {z.re, 0};
      case Op::y: return {z.im, 0};
      case Op::z: return z;
      case Op::c: return c;
      case Op::previous_z: return previous_z;
      case Op::negate: return -a;
      case Op::square: return step.a_is_real ? C{a.re * a.re, 0} : square(a);
      case Op::power_int: return complex_power(a, step.integer);
      case Op::power_ratio: return complex_power(a, C{Real(step.integer) / Real(step.denominator), 0});
      case Op::sqrt: return complex_sqrt(a);
      case Op::exp: return complex_exp(a);
      case Op::log: return complex_log(a);
      case Op::sin: return complex_sin(a);
      case Op::cos: return complex_cos(a);
      case Op::tan: return complex_tan(a);
      case Op::sinh: return -times_i(complex_sin(times_i(a)));
      case Op::cosh: return complex_cos(times_i(a));
      case Op::tanh: return -times_i(complex_tan(times_i(a)));
      case Op::abs: return {step.a_is_real ? fabs(a.re) : length(a), 0};
      case Op::conj: return conjugate(a);
      case Op::re: return {a.re, 0};
      case Op::im: return {a.im, 0};
      case Op::add: return a + b;
      case Op::subtract: return a - b;
      case Op::multiply:
        if (step.integer == multiply_then_add) return multiply_add(a, b, slots[step.c]);
        return step.a_is_real ? b * a.re : step.b_is_real ? a * b.re : a * b;
      case Op::divide: return step.b_is_real ? C{a.re / b.re, a.im / b.re} : a / b;
      case Op::power: return complex_power(a, b);
      case Op::select: return a.re != 0 ? b : slots[step.c];
      default: return rare_complex_op(step.op, a, b);
    }
  }
};

}  // namespace fieldscope
