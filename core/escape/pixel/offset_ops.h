// The two arithmetics that run offset tapes: hardware numbers while the offsets fit them, and wide ones below that.
#pragma once

#include "core/formula/pixel/complex_ops.h"
#include "core/math/wide.h"

namespace fieldscope {

// Stands for the logarithm of zero, since infinities would turn into NaN in a product.
constexpr double log_of_zero = -1e30;

// The principal logarithm gains or loses a turn where a point crosses the negative axis.
template <class Real>
FS_INLINE Real turns_at_cut(Real im_before, Real im_after, Real angle) {
  if ((im_before < 0) == (im_after < 0)) return 0;
  return im_after < 0 ? Real(angle > 0 ? -1 : 0) : Real(angle < 0 ? 1 : 0);
}

// From a negative real to a positive one the angle falls by pi, though that of their ratio is +pi.
template <class Real>
FS_INLINE Complex<Real> turning_down(Complex<Real> log_ratio, Complex<Real> from, Complex<Real> to) {
  return from.im == 0 && to.im == 0 && from.re < 0 && to.re > 0 ? conjugate(log_ratio) : log_ratio;
}

template <class Real>
struct NarrowOffsets : ComplexArithmetic<Real> {
  using Value = Complex<Real>;
  using ComplexArithmetic<Real>::rule;
  static constexpr u32 operations = Property::offsets;

  // For real values this is the Burning Ship's case split. Else it is re((2a + b) conj b) / (|a + b| + |a|).
  FS_RULE(abs_offset) {
    if (step.a_is_real() && step.b_is_real()) {
      const Real outward = times_sign_of(b.re, a.re);
      return {fmax(outward, fma(Real(-2), fabs(a.re), -outward)), 0};
    }
    const Real lengths = length(a + b) + length(a);
    return {lengths == 0 ? 0 : ((a + a + b) * conjugate(b)).re / lengths, 0};
  }
  FS_RARE_RULE(log_offset) {
    const Value moved = a + b, zero{0, 0};
    if (moved == zero) return {Real(log_of_zero), 0};
    if (a == zero) return complex_log(b);
    const Value ratio = b / a;
    return larger_part(ratio) < Real(0.5) ? complex_log1p(ratio) : turning_down(complex_log(moved / a), a, moved);
  }
  FS_RULE(power_offset) { return a == Value{0, 0} ? complex_exp(b) - c : c * complex_expm1(b); }
  FS_RULE(cut_turns) { return {turns_at_cut(a.re, a.re + b.re, c.re), 0}; }
};

template <class Real>
struct WideOffsets {
  using Value = Wide<Real>;
  static constexpr u32 operations = Property::offsets;

  FS_RULE(copy) { return a; }
  FS_RULE(negate) { return -a; }
  FS_RULE(conj) { return conjugate(a); }
  FS_RULE(re) { return widen<Real>({a.re, 0}, a.exponent); }
  FS_RULE(im) { return widen<Real>({a.im, 0}, a.exponent); }
  FS_RULE(complex) { return wide_sum<Real>({a.re, 0}, a.exponent, {0, b.re}, b.exponent); }
  FS_RULE(add) { return a + b; }
  FS_RULE(subtract) { return a - b; }
  FS_RULE(multiply) { return a * b; }
  FS_RULE(multiply_add) { return multiply_add(a, b, c); }
  FS_RULE(square) { return a * a; }
  FS_RULE(divide) { return a / b; }
  FS_RULE(abs) { return step.a_is_real() ? Value{fabs(a.re), 0, a.exponent} : size_of(a); }
  FS_RULE(sign) { return a.is_zero() ? a : a / size_of(a); }
  FS_RULE(equal) { return truth(a == b); }
  FS_RULE(not_equal) { return truth(!(a == b)); }
  FS_RULE(less) { return truth((a - b).re < 0); }
  FS_RULE(less_equal) { return truth((a - b).re <= 0); }
  FS_RULE(both) { return truth(a.re != 0 && b.re != 0); }
  FS_RULE(either) { return truth(a.re != 0 || b.re != 0); }
  FS_RULE(select) { return a.re != 0 ? b : c; }
  // These three are only given real operands.
  FS_RARE_RULE(floor) {
    if (a.exponent < 0) return -truth(a.re < 0);
    return a.exponent > Format<Real>::digits ? a : widen<Real>({floor(narrow(a).re), 0});
  }
  FS_RARE_RULE(round) { return a.exponent > Format<Real>::digits ? a : widen<Real>({round(narrow(a).re), 0}); }
  FS_RARE_RULE(mod) {
    if (a.exponent < b.exponent) return a.re * b.re < 0 ? a + b : a;
    return widen<Real>({floored_mod(narrow(times_power_of_two(a, -b.exponent)).re, b.re), 0}, b.exponent);
  }
  FS_RARE_RULE(exp) { return exponential(narrow(a)); }
  FS_RARE_RULE(expm1) { return exponential_less_one(a); }
  FS_RARE_RULE(log) { return widen(logarithm(a)); }
  FS_RARE_RULE(sin) { return a.exponent < linear_exponent ? a : widen(complex_sin(narrow(a))); }
  FS_RARE_RULE(cos) { return a.exponent < linear_exponent ? wide_one<Real>() : widen(complex_cos(narrow(a))); }
  FS_RARE_RULE(power) { return exponential(narrow(b) * logarithm(a)); }

  FS_RULE(abs_offset) {
    const Value moved = a + b;
    if (step.a_is_real() && step.b_is_real()) {
      const Value change = (a.re < 0) == (moved.re < 0) ? b : a + moved;
      return moved.re < 0 ? -change : change;
    }
    const Value product = (a + moved) * conjugate(b);
    return product.is_zero() ? product : widen<Real>({product.re, 0}, product.exponent) / (size_of(moved) + size_of(a));
  }
  FS_RARE_RULE(log_offset) {
    const Value moved = a + b;
    if (a.is_zero() || moved.is_zero()) return widen(logarithm(moved));
    const Value ratio = b / a;
    if (ratio.exponent < linear_exponent) return ratio;
    return widen(ratio.exponent < -1 ? complex_log1p(narrow(ratio))
                                     : turning_down(logarithm(moved / a), a.mantissa(), moved.mantissa()));
  }
  FS_RARE_RULE(power_offset) { return a.is_zero() ? exponential(narrow(b)) - c : c * exponential_less_one(b); }
  FS_RULE(cut_turns) { return widen<Real>({turns_at_cut(a.re, (a + b).re, c.re), 0}); }

 private:
  // Below this, f(a) is a to the last bit for sin, expm1 and log1p.
  static constexpr int linear_exponent = -Format<Real>::digits - 2;

  FS_INLINE static Value truth(bool holds) { return holds ? wide_one<Real>() : Value(); }
  FS_INLINE static Value size_of(Value a) { return widen<Real>({sqrt(squared_length(a.mantissa())), 0}, a.exponent); }

  FS_OUTLINE static Value exponential(Complex<Real> a) {
    if (a.re < -wide_exponent_limit) return {};
    const Real octaves = lesser<Real>(floor(a.re / Real(ln2)), wide_exponent_limit);
    return widen(complex_exp<Real>({fma(octaves, Real(-ln2), a.re), a.im}),
                 octaves == octaves ? int(octaves) : 0);  // NOLINT(misc-redundant-expression): NaN.
  }

  FS_OUTLINE static Value exponential_less_one(Value a) {
    if (a.exponent < linear_exponent) return a;
    return a.exponent >= 0 ? exponential(narrow(a)) - wide_one<Real>() : widen(complex_expm1(narrow(a)));
  }

  FS_OUTLINE static Complex<Real> logarithm(Value a) {
    if (a.is_zero()) return {Real(log_of_zero), 0};
    return complex_log(a.mantissa()) + Complex<Real>{Real(a.exponent) * Real(ln2), 0};
  }
};

}  // namespace fieldscope
