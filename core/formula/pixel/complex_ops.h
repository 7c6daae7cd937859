// Each operation on complex numbers.
//
// Functions that only make sense for reals are extended thus: floor, ceil, round and mod work on each part, sign is
// z/|z|, and min, max, atan2 and the order comparisons look at real parts. Truth values are 1 and 0.
#pragma once

#include "core/formula/pixel/real_ops.h"
#include "core/math/special_functions.h"

namespace fieldscope {

template <class Number>
struct ComplexArithmetic {
  using Real = Number;
  using Value = Complex<Real>;
  static constexpr u32 operations = Property::typed | Property::fused;

  FS_INLINE static Value number(double value) { return {Real(value), 0}; }

  FS_RULE(pi) { return number(half_turn); }
  FS_RULE(euler) { return number(2.71828182845904523536); }
  FS_RULE(infinity) { return {infinity<Real>(), 0}; }
  FS_RULE(imaginary_unit) { return {0, 1}; }
  FS_RULE(undefined) { return {not_a_number<Real>(), not_a_number<Real>()}; }
  FS_RULE(image) { return {not_a_number<Real>(), not_a_number<Real>()}; }
  FS_RULE(copy) { return a; }
  FS_RULE(complex) { return {a.re, b.re}; }
  FS_RULE(negate) { return -a; }
  FS_RULE(add) { return a + b; }
  FS_RULE(subtract) { return a - b; }
  FS_RULE(multiply) { return step.a_is_real() ? b * a.re : step.b_is_real() ? a * b.re : a * b; }
  FS_RULE(multiply_add) {
    if (step.a_is_real()) return {fma(a.re, b.re, c.re), fma(a.re, b.im, c.im)};
    return step.b_is_real() ? Value{fma(a.re, b.re, c.re), fma(a.im, b.re, c.im)} : multiply_add(a, b, c);
  }
  FS_RULE(divide) { return step.b_is_real() ? Value{a.re / b.re, a.im / b.re} : a / b; }
  FS_RULE(square) { return step.a_is_real() ? Value{a.re * a.re, 0} : square(a); }
  FS_RULE(power_int) { return complex_power(a, step.integer()); }
  FS_RULE(power_ratio) { return complex_power(a, Value{Real(step.numerator()) / Real(step.denominator()), 0}); }
  FS_RULE(power) { return complex_power(a, b); }
  FS_RULE(sqrt) { return complex_sqrt(a); }
  FS_RULE(exp) { return complex_exp(a); }
  FS_RULE(expm1) { return complex_expm1(a); }
  FS_RULE(log) { return complex_log(a); }
  FS_RULE(log1p) { return complex_log1p(a); }
  FS_RULE(sin) { return complex_sin(a); }
  FS_RULE(cos) { return complex_cos(a); }
  FS_RULE(tan) { return complex_tan(a); }
  FS_RULE(sinh) { return -times_i(complex_sin(times_i(a))); }
  FS_RULE(cosh) { return complex_cos(times_i(a)); }
  FS_RULE(tanh) { return -times_i(complex_tan(times_i(a))); }
  FS_RULE(abs) { return {step.a_is_real() ? fabs(a.re) : complex_abs(a), 0}; }
  FS_RULE(sign) { return complex_sign(a); }
  FS_RULE(conj) { return conjugate(a); }
  FS_RULE(re) { return {a.re, 0}; }
  FS_RULE(im) { return {a.im, 0}; }
  FS_RULE(floor) { return {floor(a.re), floor(a.im)}; }
  FS_RULE(ceil) { return {ceil(a.re), ceil(a.im)}; }
  FS_RULE(min) { return b.re < a.re ? b : a; }
  FS_RULE(max) { return a.re < b.re ? b : a; }
  FS_RULE(less) { return {Real(a.re < b.re), 0}; }
  FS_RULE(less_equal) { return {Real(a.re <= b.re), 0}; }
  FS_RULE(equal) { return {Real(a == b), 0}; }
  FS_RULE(not_equal) { return {Real(larger_part(a - b) > 0), 0}; }
  FS_RULE(both) { return {Real(a.re != 0 && b.re != 0), 0}; }
  FS_RULE(either) { return {Real(a.re != 0 || b.re != 0), 0}; }
  FS_RULE(select) { return a.re != 0 ? b : c; }
  FS_RARE_RULE(cbrt) { return complex_cbrt(a); }
  FS_RARE_RULE(asin) { return complex_asin(a); }
  FS_RARE_RULE(acos) { return complex_acos(a); }
  FS_RARE_RULE(atan) { return -times_i(complex_atanh(times_i(a))); }
  FS_RARE_RULE(asinh) { return complex_asinh(a); }
  FS_RARE_RULE(acosh) { return complex_acosh(a); }
  FS_RARE_RULE(atanh) { return complex_atanh(a); }
  FS_RARE_RULE(erf) { return complex_erf(a); }
  FS_RARE_RULE(erfc) { return complex_erfc(a); }
  FS_RARE_RULE(gamma) { return complex_gamma(a); }
  FS_RARE_RULE(lgamma) { return step.a_is_real() ? Value{lgamma(a.re), 0} : complex_log_gamma(a); }
  FS_RARE_RULE(polygamma) { return complex_polygamma(step.integer(), a); }
  FS_RARE_RULE(sinc) { return complex_sinc(step.integer(), a); }
  FS_RARE_RULE(lambertw) { return lambert_w(step.integer(), a); }
  FS_RARE_RULE(zeta) { return complex_zeta(a); }
  FS_RARE_RULE(besselj) { return bessel(a.im == 0 ? a.re : not_a_number<Real>(), b, false).j; }
  FS_RARE_RULE(bessely) { return bessel(a.im == 0 ? a.re : not_a_number<Real>(), b, true).y; }
  FS_RARE_RULE(binomial) { return complex_binomial(a, b); }
  FS_RARE_RULE(round) { return {round(a.re), round(a.im)}; }
  FS_RARE_RULE(arg) { return {argument(a), 0}; }
  FS_RARE_RULE(mod) { return {floored_mod(a.re, b.re), floored_mod(a.im, b.im == 0 ? b.re : b.im)}; }
  FS_RARE_RULE(atan2) { return {argument(Value{b.re, a.re}), 0}; }
  FS_RARE_RULE(hypot) { return {hypot(length(a), length(b)), 0}; }
};

}  // namespace fieldscope
