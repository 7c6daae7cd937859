// Each operation on enclosures.
#pragma once

#include "core/formula/pixel/tape.h"
#include "core/plot/pixel/function_table.h"
#include "core/plot/pixel/loop_numbers.h"
#include "core/plot/pixel/special.h"
#include "core/plot/pixel/truth.h"

namespace fieldscope {

// Comparisons here are of `a` with zero, and their `integer` numbers them; lower_relation makes them so.
template <class Real>
struct EnclosureArithmetic {
  using Value = Enclosure<Real>;
  static constexpr u32 operations = Property::typed | Property::enclosures;

  EvaluationState& state;
  const FunctionTable* tables = nullptr;

  FS_RULE(pi) { return flat(pi_interval<Real>()); }
  FS_RULE(euler) { return flat(padded(Real(2.71828182845904523536), 0)); }
  FS_RULE(infinity) { return flat<Real>({RealLimits<Real>::largest, infinity<Real>()}); }
  FS_RULE(undefined) { return exactly<Real>(0, Doubt::all); }
  FS_RULE(imaginary_unit) { return exactly<Real>(0, Doubt::all); }
  FS_RULE(image) { return exactly<Real>(0, Doubt::all); }

  FS_RULE(copy) { return a; }
  FS_RULE(negate) { return -a; }
  FS_RULE(add) { return a + b; }
  FS_RULE(subtract) { return a - b; }
  FS_RULE(multiply) { return a * b; }
  FS_RULE(divide) { return quotient(a, b, state.sides); }
  FS_RULE(square) { return squared(a); }
  FS_RULE(power_int) { return signed_whole_power(a, step.integer(), state.sides); }
  FS_RULE(power_ratio) { return signed_whole_power(whole_root(a, step.denominator()), step.numerator(), state.sides); }
  FS_RULE(power) { return general_power(a, b, step.integer() != 0, state.sides); }
  FS_RULE(sqrt) { return square_root(a); }
  FS_RULE(cbrt) { return whole_root(a, 3); }
  FS_RULE(root) { return whole_root(a, step.integer()); }
  FS_RULE(hypot) { return hypotenuse(a, b); }

  FS_RULE(exp) { return exponential(a); }
  FS_RULE(expm1) { return exponential_minus_one(a); }
  FS_RULE(log) { return logarithm(a); }
  FS_RULE(log1p) { return logarithm_of_one_plus(a); }
  FS_RULE(own_logarithm) { return times_own_logarithm(a); }
  FS_RULE(sin) { return sine_or_cosine(a, true); }
  FS_RULE(cos) { return sine_or_cosine(a, false); }
  FS_RULE(tan) { return tangent(a, state.sides); }
  FS_RULE(asin) { return arc_sine(a); }
  FS_RULE(acos) { return arc_cosine(a); }
  FS_RULE(atan) { return arc_tangent(a); }
  FS_RULE(atan2) { return angle_of(a, b, state.sides); }
  FS_RULE(sinh) { return hyperbolic_sine(a); }
  FS_RULE(cosh) { return hyperbolic_cosine(a); }
  FS_RULE(tanh) { return hyperbolic_tangent(a); }
  FS_RULE(asinh) { return area_sine(a); }
  FS_RULE(acosh) { return area_cosine(a); }
  FS_RULE(atanh) { return area_tangent(a); }
  FS_RULE(erf) { return error_function(a); }
  FS_RULE(erfc) { return complementary_error_function(a); }
  FS_RULE(gamma) { return gamma_function(a, state.sides); }
  FS_RULE(lgamma) { return log_gamma(a); }
  FS_RULE(polygamma) { return polygamma_function(a, step.integer(), state.sides); }
  FS_RULE(sinc) { return sinc_function(a, step.integer()); }
  FS_RULE(lambertw) { return lambert_function(a, step.integer()); }
  FS_RULE(zeta) { return zeta_function(a, state.sides); }
  FS_RULE(besselj) { return bessel_function(a, b, false); }
  FS_RULE(bessely) { return bessel_function(a, b, true); }
  FS_RULE(binomial) { return binomial_coefficient(a, b, state.sides); }

  FS_RULE(abs) { return absolute(a); }
  FS_RULE(sign) { return sign_of(a, state.sides); }
  FS_RULE(floor) { return rounded_down(a, state.sides); }
  FS_RULE(ceil) { return -rounded_down(-a, state.sides); }
  FS_RULE(round) { return rounded(a, state.sides); }
  FS_RULE(mod) { return floored_remainder(a, b, state.sides); }
  FS_RULE(min) { return minimum(a, b); }
  FS_RULE(max) { return -minimum(-a, -b); }
  FS_RULE(sign_min) { return sign_minimum(a, b); }
  FS_RULE(sign_max) { return -sign_minimum(-a, -b); }

  FS_RULE(conj) { return a; }
  FS_RULE(re) { return a; }
  FS_RULE(im) { return exactly<Real>(0, a.flags); }
  FS_RULE(arg) { return angle_of(exactly<Real>(0), a, state.sides); }

  FS_RULE(between) { return flat(hull(a.range, b.range), a.flags | b.flags | Doubt::aside); }
  FS_RULE(bounded) { return bounded_by_quotient(a, b, c); }
  FS_RULE(centre) { return exactly(a.mid); }
  FS_RULE(tabled) { return looked_up(tables[step.integer()], a); }
  FS_RULE(defined) { return is_defined(a); }

  FS_RULE(less) { return compared(a, true, false, step.integer(), state); }
  FS_RULE(less_equal) { return compared(a, true, true, step.integer(), state); }
  FS_RULE(equal) { return compared(a, false, true, step.integer(), state); }
  FS_RULE(not_equal) { return compared(-absolute(a), true, false, step.integer(), state); }
  FS_RULE(both) { return both_true(a, b); }
  FS_RULE(either) { return either_true(a, b); }
  FS_RULE(select) { return selected(a, b, c, state.sides); }
};

}  // namespace fieldscope
