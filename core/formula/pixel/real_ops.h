// Each operation on real numbers. NaN means undefined, poles included; infinity means only overflow.
#pragma once

#include "core/formula/pixel/tape.h"
#include "core/math/bessel.h"
#include "core/math/further_functions.h"
#include "core/math/zeta.h"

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
  Real result = 1, factor = base;
  for (int rest = count; rest != 0; rest /= 2, factor *= factor) {
    if (rest % 2 != 0) result *= factor;
  }
  if (exponent > 0) return result;
  return base == 0 ? not_a_number<Real>() : 1 / result;  // A power that has only vanished is no pole.
}

template <class Real>
FS_OUTLINE Real fractional_power(Real base, int numerator, int denominator) {
  if (denominator <= 3) return whole_power(denominator == 2 ? sqrt(base) : cbrt(base), numerator);
  if (base < 0 && denominator % 2 == 0) return not_a_number<Real>();
  const Real exponent = Real(numerator) / Real(denominator);
  // Far from 1, what the exponent lost in rounding is worth several digits.
  const Real lost = fma(-exponent, Real(denominator), Real(numerator)) / Real(denominator);
  const Real rough = real_power(fabs(base), exponent);
  const Real size = rough > 0 && rough < infinity<Real>() ? fma(rough, lost * log(fabs(base)), rough) : rough;
  return base < 0 && numerator % 2 != 0 ? -size : size;
}

template <class Real>
FS_INLINE Real floored_mod(Real a, Real b) {
  const Real rest = fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// Truth values are 1 and 0.
template <class Number>
struct RealArithmetic {
  using Real = Number;
  using Value = Number;
  static constexpr u32 operations = Property::typed;

  FS_INLINE static Value number(double value) { return Real(value); }

  FS_RULE(pi) { return Real(half_turn); }
  FS_RULE(infinity) { return infinity<Real>(); }
  FS_RULE(euler) { return Real(2.71828182845904523536); }
  FS_RULE(imaginary_unit) { return not_a_number<Real>(); }
  FS_RULE(undefined) { return not_a_number<Real>(); }
  FS_RULE(image) { return not_a_number<Real>(); }
  FS_RULE(copy) { return a; }
  FS_RULE(negate) { return -a; }
  FS_RULE(add) { return a + b; }
  FS_RULE(subtract) { return a - b; }
  FS_RULE(multiply) { return a * b; }
  FS_RULE(divide) { return real_quotient(a, b); }
  FS_RULE(square) { return a * a; }
  FS_RULE(power_int) { return whole_power(a, step.integer()); }
  FS_RULE(power_ratio) { return fractional_power(a, step.numerator(), step.denominator()); }
  FS_RULE(power) { return real_power(a, b); }
  FS_RULE(sqrt) { return sqrt(a); }
  FS_RULE(exp) { return exp(a); }
  FS_RULE(log) { return a > 0 ? log(a) : not_a_number<Real>(); }
  FS_RULE(sin) { return sin(a); }
  FS_RULE(cos) { return cos(a); }
  FS_RULE(abs) { return fabs(a); }
  FS_RULE(sign) { return a > 0 ? 1 : a < 0 ? -1 : a; }
  FS_RULE(floor) { return floor(a); }
  FS_RULE(ceil) { return ceil(a); }
  FS_RULE(min) { return a <= b || isnan(a) ? a : b; }
  FS_RULE(max) { return a >= b || isnan(a) ? a : b; }
  FS_RULE(hypot) { return isnan(a) || isnan(b) ? a + b : hypot(a, b); }
  FS_RULE(conj) { return a; }
  FS_RULE(re) { return a; }
  FS_RULE(im) { return 0 * a; }
  FS_RULE(less) { return Real(a < b); }
  FS_RULE(less_equal) { return Real(a <= b); }
  FS_RULE(equal) { return Real(a == b); }
  FS_RULE(not_equal) { return Real(a < b || b < a); }
  FS_RULE(both) { return Real(a != 0 && b != 0); }
  FS_RULE(either) { return Real(a != 0 || b != 0); }
  FS_RULE(select) { return a != 0 ? b : c; }
  FS_RARE_RULE(cbrt) { return cbrt(a); }
  FS_RARE_RULE(expm1) { return expm1(a); }
  FS_RARE_RULE(log1p) { return a > -1 ? log1p(a) : not_a_number<Real>(); }
  FS_RARE_RULE(tan) { return tan(a); }
  FS_RARE_RULE(asin) { return asin(a); }
  FS_RARE_RULE(acos) { return acos(a); }
  FS_RARE_RULE(atan) { return atan(a); }
  FS_RARE_RULE(sinh) { return sinh(a); }
  FS_RARE_RULE(cosh) { return cosh(a); }
  FS_RARE_RULE(tanh) { return tanh(a); }
  FS_RARE_RULE(asinh) { return asinh(a); }
  FS_RARE_RULE(acosh) { return acosh(a); }
  FS_RARE_RULE(atanh) { return fabs(a) < 1 ? atanh(a) : not_a_number<Real>(); }
  FS_RARE_RULE(erf) { return erf(a); }
  FS_RARE_RULE(erfc) { return erfc(a); }
  FS_RARE_RULE(gamma) { return a <= 0 && a == floor(a) ? not_a_number<Real>() : tgamma(a); }
  FS_RARE_RULE(lgamma) { return a <= 0 && a == floor(a) ? not_a_number<Real>() : lgamma(a); }
  FS_RARE_RULE(polygamma) {
    return a <= 0 && a == floor(a) ? not_a_number<Real>() : complex_polygamma<Real>(step.integer(), {a, 0}).re;
  }
  FS_RARE_RULE(sinc) { return complex_sinc<Real>(step.integer(), {a, 0}).re; }
  FS_RARE_RULE(lambertw) {
    const bool is_real = a >= Real(-inverse_e) && (step.integer() == 0 || (step.integer() == -1 && a < 0));
    return is_real ? lambert_w<Real>(step.integer(), {a, 0}).re : not_a_number<Real>();
  }
  FS_RARE_RULE(zeta) { return a == 1 ? not_a_number<Real>() : complex_zeta<Real>({a, 0}).re; }
  FS_RARE_RULE(besselj) { return b >= 0 || a == floor(a) ? bessel<Real>(a, {b, 0}, false).j.re : not_a_number<Real>(); }
  FS_RARE_RULE(bessely) { return b > 0 ? bessel<Real>(a, {b, 0}, true).y.re : not_a_number<Real>(); }
  FS_RARE_RULE(binomial) {
    return a < 0 && a == floor(a) && b != floor(b) ? not_a_number<Real>() : complex_binomial<Real>({a, 0}, {b, 0}).re;
  }
  FS_RARE_RULE(round) { return round(a); }
  FS_RARE_RULE(mod) { return floored_mod(a, b); }
  // Adding zero turns -0 into +0.
  FS_RARE_RULE(arg) { return atan2(Real(0), a + Real(0)); }
  FS_RARE_RULE(atan2) { return atan2(a + Real(0), b + Real(0)); }
};

}  // namespace fieldscope
