// The one table of operations. Nothing depends on its order, except which of two equally likely names is suggested.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

struct Property {
  enum : u32 {
    // Which arithmetics must have a rule for it.
    typed = 1U << 0,       // All that run formulas as they are read.
    fused = 1U << 1,       // Complex numbers, which it spares some work.
    enclosures = 1U << 2,  // Those of plots.
    offsets = 1U << 3,     // Those of deep zoom, in hardware and in wide numbers.

    real = 1U << 4,        // Its value is real, whatever its operands.
    keeps_real = 1U << 5,  // Its value is real if they are.
    smooth = 1U << 6,      // Wherever it is defined on the reals.
    folds = 1U << 7,       // It is real-linear in pieces, and so not complex-differentiable.
    polynomial = 1U << 8,
    truth = 1U << 9,  // Its value is 1 or 0.
    compares = 1U << 10,
    slow = 1U << 11,    // About ten additions.
    series = 1U << 12,  // Hundreds, on complex numbers.
    loops = 1U << 13,   // No arithmetic has a rule for it; see loop.h.

    arithmetic = typed | offsets | keeps_real | smooth,
    function = typed | smooth | slow,
    stepped = typed | keeps_real,
    logic = typed | offsets | real | truth,
    comparison = logic | compares,
  };
};

// A row is X(name, spellings, operands, properties, derivative). Spellings are the names by which it is typed as a
// function. The derivative is in the operands a, b and c, their derivatives da, db and dc, the operation's own value f,
// its `integer` n and its `denominator` m; k(2) is a constant.
// clang-format off
#define FS_LEAVES(X)                                                                                                   \
  X(constant,       "", 0, real, zero) /* Graph::constants()[integer]. */                                              \
  X(parameter,      "", 0, real, zero) /* Graph::parameters()[integer]. */                                             \
  X(variable,       "", 0, 0,    zero) /* Variable(integer). */

#define FS_TYPED_OPERATIONS(X)                                                                                         \
  X(pi,             "", 0, typed | real, zero)                                                                         \
  X(euler,          "", 0, typed | real, zero)                                                                         \
  X(infinity,       "", 0, typed | real, zero) /* Only as a bound of an integral. */                                   \
  X(imaginary_unit, "", 0, typed,        zero)                                                                         \
  X(undefined,      "", 0, typed | real, zero) /* Of a piecewise formula where no piece applies. */                    \
  X(negate,   "", 1, arithmetic | polynomial, -da)                                                                     \
  X(add,      "", 2, arithmetic | polynomial, da + db)                                                                 \
  X(subtract, "", 2, arithmetic | polynomial, da - db)                                                                 \
  X(multiply, "", 2, arithmetic | polynomial, b * da + a * db)                                                         \
  X(divide,   "", 2, arithmetic,              (da - f * db) / b)                                                       \
  /* a^n for |n| >= 3 and for 0, -1 and -2. 0^0 is 1. */                                                               \
  X(power_int,   "", 1, typed | keeps_real | smooth, k(n) * raised(a, n - 1) * da)                                     \
  /* a^(n/m) in lowest terms. On the reals, an odd m takes the real root. */                                           \
  X(power_ratio, "", 1, function, k(n) / k(m) * raised(a, n - m, m) * da)                                              \
  X(sin,   "sin",                    1, function | keeps_real | offsets, cos(a) * da)                                  \
  X(cos,   "cos",                    1, function | keeps_real | offsets, -sin(a) * da)                                 \
  X(tan,   "tan tg",                 1, function | keeps_real,           (k(1) + square(f)) * da)                      \
  X(sqrt,  "sqrt",                   1, function,                        da / (k(2) * f))                              \
  X(exp,   "exp",                    1, function | keeps_real | offsets, f * da)                                       \
  X(log,   "ln",                     1, function | offsets,              da / a)                                       \
  X(abs,   "abs fabs absolute cabs", 1, typed | real | folds | offsets,  re(conj(sign(a)) * da))                       \
  X(floor, "floor",                  1, stepped | offsets,               zero)                                         \
  X(ceil,  "ceil ceiling",           1, stepped,                         zero)                                         \
  X(round, "round",                  1, stepped | offsets,               zero) /* Halves go away from zero. */         \
  X(sign,  "sign sgn signum",        1, stepped | offsets,               (da - f * re(conj(f) * da)) / abs(a))         \
  X(min,   "min fmin minimum",       2, stepped | folds,                 select(less(b, a), db, da))                   \
  X(max,   "max fmax maximum",       2, stepped | folds,                 select(less(a, b), db, da))                   \
  X(mod,   "mod",                    2, stepped | offsets,               da - floor(a / b) * db) /* Floored. */        \
  /* On the reals: a > 0, or a = 0 with b >= 0, or a < 0 with a whole b. */                                            \
  X(power, "pow power cpow",         2, function | offsets,              b * power(a, b - k(1)) * da + f * log(a) * db)\
  X(hypot, "hypot",                  2, typed | real | folds,            re(conj(a) * da + conj(b) * db) / f)          \
  X(cbrt,  "cbrt",                   1, function,                        da / (k(3) * square(f)))                      \
  X(asin,  "asin arcsin",            1, function,                        da / sqrt(k(1) - square(a)))                  \
  X(acos,  "acos arccos",            1, function,                        -da / sqrt(k(1) - square(a)))                 \
  X(atan,  "atan arctan arctg",      1, function | keeps_real,           da / (k(1) + square(a)))                      \
  /* The angle of the point (b, a). */                                                                                 \
  X(atan2, "atan2 arctan2",          2, typed | real | folds | slow,     im(complex(db, da) / complex(b, a)))          \
  X(sinh,  "sinh",                   1, function | keeps_real,           cosh(a) * da)                                 \
  X(cosh,  "cosh",                   1, function | keeps_real,           sinh(a) * da)                                 \
  X(tanh,  "tanh",                   1, function | keeps_real,           (k(1) - square(f)) * da)                      \
  X(asinh, "asinh arcsinh arsinh",   1, function | keeps_real,           da / sqrt(k(1) + square(a)))                  \
  X(acosh, "acosh arccosh arcosh",   1, function,                        da / (sqrt(a + k(1)) * sqrt(a - k(1))))       \
  X(atanh, "atanh arctanh artanh",   1, function,                        da / (k(1) - square(a)))                      \
  X(erf,   "erf",                    1, function | keeps_real | series,  k(2) * exp(-square(a)) / sqrt(pi) * da)       \
  X(gamma, "gamma tgamma",           1, function | keeps_real | series,  f * polygamma(a) * da)                        \
  X(conj,  "conj conjugate bar overline", 1, stepped | folds | offsets,  conj(da))                                     \
  X(re,    "re real creal",          1, typed | real | folds | offsets,  re(da))                                       \
  X(im,    "im imag cimag",          1, typed | real | folds | offsets,  im(da))                                       \
  X(arg,   "arg angle phase carg",   1, typed | real | folds | slow,     im(da / a))                                   \
  X(square, "square",                1, arithmetic | polynomial,         k(2) * a * da)                                \
  X(log1p, "log1p",                  1, function,                        da / (k(1) + a))                              \
  X(expm1, "expm1",                  1, function | keeps_real | offsets, exp(a) * da)                                  \
  X(erfc,  "erfc",                   1, function | keeps_real | series,  k(-2) * exp(-square(a)) / sqrt(pi) * da)      \
  /* ln |gamma| of a real operand, and the principal log-gamma of a complex one. */                                    \
  X(lgamma, "lgamma gammaln",        1, function | keeps_real | series,  polygamma(a) * da)                            \
  /* The nth derivatives of the digamma function and of sin(a)/a, and branch n of Lambert's W. */                      \
  X(polygamma, "polygamma",          1, function | keeps_real | series,  next_derivative() * da)                       \
  X(sinc,      "sinc",               1, function | keeps_real,           next_derivative() * da)                       \
  X(lambertw,  "lambertw",           1, function | series,               exp(-f) / (k(1) + f) * da)                    \
  X(zeta,      "zeta",               1, function | keeps_real | series,  none)                                         \
  /* Of the real order a, at b. */                                                                                     \
  X(besselj,   "besselj",            2, function | series,               bessel_slope(f, da, db))                      \
  X(bessely,   "bessely",            2, function | series,               bessel_slope(f, da, db))                      \
  X(binomial,  "binomial",           2, function | keeps_real | series,  binomial_slope(f, da, db))                    \
  /* The scene's image at column a and row b. Only fields have it. */                                                  \
  X(image, "image",                  2, typed | slow,                    none)                                         \
  /* There is no `not`: the reader pushes it into the comparisons, which are all false where a side is undefined. */   \
  X(less,       "",            2, comparison,           zero)                                                          \
  X(less_equal, "",            2, comparison,           zero)                                                          \
  X(equal,      "",            2, comparison,           zero)                                                          \
  X(not_equal,  "",            2, comparison,           zero)                                                          \
  X(both,       "logical_and", 2, logic,                zero)                                                          \
  X(either,     "logical_or",  2, logic,                zero)                                                          \
  X(select,     "if where ifelse", 3, stepped | offsets, select(a, db, dc)) /* b where a is true, else c. */

// Of c, as the variable Variable(integer) goes from a to b.
#define FS_LOOP_OPERATIONS(X)                                                                                          \
  X(sum,      "", 3, loops | keeps_real, loop_slope())                                                                 \
  X(product,  "", 3, loops | keeps_real, loop_slope())                                                                 \
  X(integral, "", 3, loops | keeps_real, loop_slope())                                                                 \
  X(repeat,   "", 1, loops,              none) /* Only on a tape, where it ends a loop's body. */

// Of a, over the points of an orbit. Only colouring formulas have them, and take them out before anything runs.
#define FS_TALLY_OPERATIONS(X)                                                                                         \
  X(mean,  "mean",  1, keeps_real, none)                                                                               \
  X(least, "least", 1, real,       none)                                                                               \
  X(most,  "most",  1, real,       none)

// No formula is read as any of the rest; rewrites make them.
#define FS_FUSED_OPERATIONS(X)                                                                                         \
  X(copy,         "", 1, arithmetic | enclosures | polynomial,               da)                                       \
  X(multiply_add, "", 3, fused | offsets | keeps_real | smooth | polynomial, b * da + a * db + dc) /* a b + c. */      \
  X(complex,      "", 2, fused | offsets | folds,                            complex(da, db)) /* re a + i re b. */

#define FS_ENCLOSURE_OPERATIONS(X)                                                                                     \
  X(root,          "", 1, enclosures | smooth, f / (k(n) * a) * da) /* The real root of degree n. */                   \
  X(own_logarithm, "", 1, enclosures, none) /* a log(a). */                                                            \
  X(sign_min,      "", 2, enclosures, none) /* Like min and max, where only the sign matters. */                       \
  X(sign_max,      "", 2, enclosures, none)                                                                            \
  X(between,       "", 2, enclosures, none) /* Some number between a and b. */                                         \
  X(bounded,       "", 3, enclosures, none) /* a, which equals b / c where that is defined throughout the box. */      \
  X(centre,        "", 1, enclosures, none) /* A constant near the values of a in the box. */                          \
  X(tabled,        "", 1, enclosures, none) /* The function in table n, at a. */                                       \
  X(defined,       "", 1, enclosures, none) /* Whether a is defined. */

// Here a is a value of the reference, and b a pixel's offset from it.
#define FS_OFFSET_OPERATIONS(X)                                                                                        \
  X(abs_offset,   "", 2, offsets | real, none) /* |a + b| - |a|. */                                                    \
  X(log_offset,   "", 2, offsets | slow, none) /* log((a + b) / a), or log(b) if a is 0. */                            \
  X(power_offset, "", 3, offsets | slow, none) /* c expm1(b); if a, the base of the power c, is 0, exp(b) - c. */      \
  X(cut_turns,    "", 3, offsets | real, none) /* Turns of a logarithm as im goes from a to a + b by the angle c. */

#define FS_OPERATIONS(X)                                                                                               \
  FS_LEAVES(X) FS_TYPED_OPERATIONS(X) FS_FUSED_OPERATIONS(X) FS_ENCLOSURE_OPERATIONS(X) FS_OFFSET_OPERATIONS(X)        \
  FS_LOOP_OPERATIONS(X) FS_TALLY_OPERATIONS(X)
// clang-format on

// FS_OFFSET_OPERATIONS(FS_CASE) labels a whole group, so that a switch that gives rules needs no default.
#define FS_CASE(name, ...) case Op::name:

enum class Op : u8 {
#define FS_ENUMERATOR(name, ...) name,
  FS_OPERATIONS(FS_ENUMERATOR)
#undef FS_ENUMERATOR
};

struct OpFacts : Property {
  int operands;
  u32 properties;

  FS_INLINE static constexpr OpFacts of(Op op) {
    switch (op) {
#define FS_FACTS(name, spellings, count, row, ...) \
  case Op::name: return {{}, count, row};
      FS_OPERATIONS(FS_FACTS)  // NOLINT(bugprone-branch-clone)
#undef FS_FACTS
    }
    return {};
  }
};

FS_INLINE constexpr int operand_count(Op op) { return OpFacts::of(op).operands; }
FS_INLINE constexpr bool has_any(Op op, u32 properties) { return (OpFacts::of(op).properties & properties) != 0; }
FS_INLINE constexpr bool is_loop(Op op) {
  return op == Op::sum || op == Op::product || op == Op::integral || op == Op::repeat;
}

}  // namespace fieldscope
