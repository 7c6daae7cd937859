// Each operation on real numbers. NaN means undefined, poles included; infinity means only overflow.
#pragma once

#include "core/formula/pixel/tape.h"

namespace fieldscope {

template <class Real>
FS_INLINE Real real_quotient(Real a, Real b) {
  return b == 0 ? not_a_number<Real>() : a / b;
}

template <class Real>
FS_OUTLINE Real real_power(Real base, Real exponent) {
  const bool undefined = isnan(base) || isnan(exponent) || (base == 0 && exponent < 0);
  return undefined ? not_a_number<Real>() : pow(base, exponent);
}

template <class Real>
FS_INLINE Real whole_power(Real base, int exponent) {
  constexpr int most_by_multiplying = 16;  // Each product adds a rounding.
  const int count = exponent < 0 ? -exponent : exponent;
  if (count == 0 || count > most_by_multiplying) return real_power(base, Real(exponent));
  Real result = 1;
  for (int rest = count; rest != 0; rest /= 2, base *= base) {
    if (rest % 2 != 0) result *= base;
  }
  return exponent < 0 ? real_quotient(Real(1), result) : result;
}

template <class Real>
FS_OUTLINE Real fractional_power(Real base, int numerator, int denominator) {
  if (denominator <= 3) return whole_power(denominator == 2 ? sqrt(base) : cbrt(base), numerator);
  if (base < 0 && denominator % 2 == 0) return not_a_number<Real>();
  const Real size = real_power(fabs(base), Real(numerator) / Real(denominator));
  return base < 0 && numerator % 2 != 0 ? -size : size;
}

// Kept out of line so that the interpreter's loop stays small.
template <class Real>
FS_OUTLINE Real rare_real_op(Op op, Real a, Real b) {
  const Real undefined = not_a_number<Real>();
  switch (op) {
    case Op::cbrt: return cbrt(a);
    case Op::tan: return tan(a);
    case Op::asin: return asin(a);
    case Op::acos: return acos(a);
    case Op::atan: return atan(a);
    case Op::sinh: return sinh(a);
    case Op::cosh: return cosh(a);
    case Op::tanh: return tanh(a);
    case Op::asinh: return asinh(a);
    case Op::acosh: return acosh(a);
    case Op::atanh: return fabs(a) < 1 ? atanh(a) : undefined;
    case Op::erf: return erf(a);
    case Op::gamma: return a <= 0 && a == floor(a) ? undefined : tgamma(a);
    case Op::conj:
    case Op::re: return a;
    case Op::im: return 0 * a;
    case Op::arg: return atan2(Real(0), a + Real(0));
    case Op::round: return round(a);
    case Op::atan2: return atan2(a + Real(0), b + Real(0));  // Adding zero turns -0 into +0.
    case Op::mod: {
      const Real rest = fmod(a, b);
      return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }
    default: return undefined;
  }
}

// For every Op but the leaves. Truth values are 1 and 0.
template <class Real>
FS_INLINE Real real_op(const Instruction& step, Real a, Real b, Real c) {
  switch (step.op) {
    case Op::negate: return -a;
    case Op::square: return a * a;
    case Op::power_int: return whole_power(a, step.integer);
    case Op::power_ratio: return fractional_power(a, step.integer, step.denominator);
    case Op::sqrt: return sqrt(a);
    case Op::exp: return exp(a);
    case Op::log: return a > 0 ? log(a) : not_a_number<Real>();
    case Op::sin: return sin(a);
    case Op::cos: return cos(a);
    case Op::abs: return fabs(a);
    case Op::sign: return a > 0 ? 1 : a < 0 ? -1 : a;
    case Op::floor: return floor(a);
    case Op::ceil: return ceil(a);
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return real_quotient(a, b);
    case Op::power: return real_power(a, b);
    case Op::min: return a <= b || isnan(a) ? a : b;
    case Op::max: return a >= b || isnan(a) ? a : b;
    case Op::hypot: return isnan(a) || isnan(b) ? a + b : hypot(a, b);
    case Op::less: return Real(a < b);
    case Op::less_equal: return Real(a <= b);
    case Op::equal: return Real(a == b);
    case Op::not_equal: return Real(a < b || b < a);
    case Op::both: return Real(a != 0 && b != 0);
    case Op::either: return Real(a != 0 || b != 0);
    case Op::select: return a != 0 ? b : c;
    default: return rare_real_op(step.op, a, b);
  }
}

}  // namespace fieldscope
