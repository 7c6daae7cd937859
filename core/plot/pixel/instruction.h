// The instructions that a relation is lowered to, and their interpreter.
#pragma once

#include "core/formula/pixel/op.h"
#include "core/plot/pixel/jumps.h"
#include "core/plot/pixel/truth.h"

namespace fieldscope {

// Each operation, as an expression in the operands a, b and c, the instruction's `integer`, and the inquiry. Both the
// interpreter and generated source come from this list. Comparisons here are of `a` with zero; `integer` numbers them.
#define FS_PLOT_OPERATIONS(X)                                                    \
  X(Op::copy, a)                                                                 \
  X(Op::negate, -a)                                                              \
  X(Op::add, a + b)                                                              \
  X(Op::subtract, a - b)                                                         \
  X(Op::multiply, a* b)                                                          \
  X(Op::divide, quotient(a, b, inquiry.sides))                                   \
  X(Op::square, squared(a))                                                      \
  X(Op::power_int, whole_power(a, integer))                                      \
  X(Op::power, general_power(a, b, integer != 0, inquiry.sides))                 \
  X(Op::sqrt, square_root(a))                                                    \
  X(Op::root, whole_root(a, integer))                                            \
  X(Op::exp, exponential(a))                                                     \
  X(Op::log, logarithm(a))                                                       \
  X(Op::own_logarithm, times_own_logarithm(a))                                   \
  X(Op::sin, sine_or_cosine(a, true))                                            \
  X(Op::cos, sine_or_cosine(a, false))                                           \
  X(Op::tan, tangent(a, inquiry.sides))                                          \
  X(Op::asin, arc_sine(a))                                                       \
  X(Op::acos, arc_cosine(a))                                                     \
  X(Op::atan, arc_tangent(a))                                                    \
  X(Op::sinh, hyperbolic_sine(a))                                                \
  X(Op::cosh, hyperbolic_cosine(a))                                              \
  X(Op::tanh, hyperbolic_tangent(a))                                             \
  X(Op::asinh, area_sine(a))                                                     \
  X(Op::acosh, area_cosine(a))                                                   \
  X(Op::atanh, area_tangent(a))                                                  \
  X(Op::erf, error_function(a))                                                  \
  X(Op::erfc, exactly<Real>(1) - error_function(a))                              \
  X(Op::expm1, exponential(a) - exactly<Real>(1))                                \
  X(Op::log1p, logarithm(exactly<Real>(1) + a))                                  \
  X(Op::lgamma, logarithm(absolute(gamma_function(a, inquiry.sides))))           \
  X(Op::gamma, gamma_function(a, inquiry.sides))                                 \
  X(Op::abs, absolute(a))                                                        \
  X(Op::sign, sign_of(a, inquiry.sides))                                         \
  X(Op::floor, rounded_down(a, inquiry.sides))                                   \
  X(Op::ceil, -rounded_down(-a, inquiry.sides))                                  \
  X(Op::round, rounded(a, inquiry.sides))                                        \
  X(Op::mod, floored_remainder(a, b, inquiry.sides))                             \
  X(Op::atan2, angle_of(a, b, inquiry.sides))                                    \
  X(Op::min, minimum(a, b))                                                      \
  X(Op::max, -minimum(-a, -b))                                                   \
  X(Op::sign_min, sign_minimum(a, b))                                            \
  X(Op::sign_max, -sign_minimum(-a, -b))                                         \
  X(Op::between, flat(hull(a.range, b.range), a.flags | b.flags | Doubt::aside)) \
  X(Op::bounded, bounded_by_quotient(a, b, c))                                   \
  X(Op::centre, exactly(a.mid))                                                  \
  X(Op::defined, is_defined(a))                                                  \
  X(Op::less, compared(a, true, false, integer, inquiry))                        \
  X(Op::less_equal, compared(a, true, true, integer, inquiry))                   \
  X(Op::equal, compared(a, false, true, integer, inquiry))                       \
  X(Op::both, both_true(a, b))                                                   \
  X(Op::either, either_true(a, b))                                               \
  X(Op::select, selected(a, b, c, inquiry.sides))

// An operand is the number of a slot, or the complement of the number of a uniform: a value that is the same in the
// whole picture, such as a slider's.
struct alignas(16) PlotInstruction {
  u32 op : 8;
  u32 out : 24;
  int a, b;
  int c;  // The third operand, or the `integer`.
};

FS_INLINE bool has_third_operand(Op op) { return op == Op::select || op == Op::bounded; }

// `operand(number)` gives a reference to a value.
template <class Real, class Operand>
FS_INLINE Enclosure<Real> execute(PlotInstruction instruction, const Operand& operand, Inquiry& inquiry) {
  const Op op = Op(instruction.op);
  const Enclosure<Real> a = operand(instruction.a), b = operand(instruction.b);
  const u32 integer = instruction.c;
  switch (int(op)) {
#define FS_PLOT_CASE(name, expression)                                                               \
  case int(name): {                                                                                  \
    [[maybe_unused]] const Enclosure<Real> c = has_third_operand(name) ? operand(instruction.c) : a; \
    return expression;                                                                               \
  }
    FS_PLOT_OPERATIONS(FS_PLOT_CASE)
#undef FS_PLOT_CASE
    default: return exactly<Real>(0, Doubt::all);
  }
}

}  // namespace fieldscope
