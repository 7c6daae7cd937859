#include "core/formula/big_ops.h"

#include <algorithm>
#include <stdexcept>

#include "core/formula/pixel/complex_ops.h"

// An operation without a rule must not compile.
#pragma GCC diagnostic error "-Wswitch"

namespace fieldscope {
namespace {

constexpr mpc_rnd_t nearest = MPC_RNDNN;
constexpr int largest_periodic_exponent = 4'000;

using RealFunction = int(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

bool is_zero(const BigComplex& a) { return is_real(a) && mpfr_zero_p(a.re()) != 0; }

// MPC's correct rounding is slow, and callers have guard bits. These take two and four multiplications.
void square(const BigComplex& a, BigComplex& result) {
  mpfr_add(result.re(), a.re(), a.im(), MPFR_RNDN);
  mpfr_sub(result.im(), a.re(), a.im(), MPFR_RNDN);
  mpfr_mul(result.re(), result.re(), result.im(), MPFR_RNDN);
  mpfr_mul(result.im(), a.re(), a.im(), MPFR_RNDN);
  mpfr_mul_2ui(result.im(), result.im(), 1, MPFR_RNDN);
}

void multiply(const BigComplex& a, const BigComplex& b, BigComplex& result) {
  if (&a == &b) return square(a, result);
  if (is_real(a) || is_real(b))
    return void(mpc_mul_fr(result.get(), (is_real(a) ? b : a).get(), (is_real(a) ? a : b).re(), nearest));
  mpfr_fmms(result.re(), a.re(), b.re(), a.im(), b.im(), MPFR_RNDN);
  mpfr_fmma(result.im(), a.re(), b.im(), a.im(), b.re(), MPFR_RNDN);
}

void periodic(decltype(mpc_exp) function, const BigComplex& a, BigComplex& result) {
  const int exponent = a.to_wide().exponent;
  const bool is_bounded = is_real(a) && (function == mpc_sin || function == mpc_cos || function == mpc_tan);
  exponent > (is_bounded ? largest_periodic_exponent : 24) ? mpc_set_nan(result.get())
                                                           : void(function(result.get(), a.get(), nearest));
}

void power(const BigComplex& base, const BigComplex& exponent, BigComplex& result) {
  if (is_real(exponent) && mpfr_integer_p(exponent.re()) && mpfr_fits_sshort_p(exponent.re(), MPFR_RNDN)) {
    mpc_pow_si(result.get(), base.get(), mpfr_get_si(exponent.re(), MPFR_RNDN), nearest);
  } else if (is_zero(base)) {
    mpfr_sgn(exponent.re()) > 0 ? void(mpc_set_ui(result.get(), 0, nearest)) : mpc_set_nan(result.get());
  } else {
    mpc_log(result.get(), base.get(), nearest);
    mpc_mul(result.get(), result.get(), exponent.get(), nearest);
    periodic(mpc_exp, result, result);
  }
}

void ratio_power(const BigComplex& base, int numerator, int denominator, BigComplex& result) {
  BigComplex exponent = result;
  mpc_set_si(exponent.get(), numerator, nearest);
  mpc_div_ui(exponent.get(), exponent.get(), denominator, nearest);
  power(base, exponent, result);
}

// With as many more bits as adding 1 to a small `a` would cost.
void near_one(bool is_logarithm, const BigComplex& a, BigComplex& result) {
  const long bits = mpc_get_prec(result.get()), lost = -long{a.to_wide().exponent};
  if (lost > bits) return void(result = a);
  BigComplex wider(bits + std::max(lost, 0L));
  if (is_logarithm) {
    mpc_add_ui(wider.get(), a.get(), 1, nearest);
    mpc_log(result.get(), wider.get(), nearest);
  } else {
    periodic(mpc_exp, a, wider);
    mpc_sub_ui(result.get(), wider.get(), 1, nearest);
  }
}

int log_abs_gamma(mpfr_ptr result, mpfr_srcptr a, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, a, rounding);
}

void floored_mod(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b) {
  mpfr_fmod(result, a, b, MPFR_RNDN);
  if (mpfr_sgn(result) * mpfr_sgn(b) < 0) mpfr_add(result, result, b, MPFR_RNDN);
}

// In doubles, unless MPFR has the function and is quick at it.
void special(Instruction step, const BigComplex& a, const BigComplex& b, BigComplex& result) {
  constexpr long most_bits = 1000;
  constexpr double largest = 200;
  const Complex<double> first = narrow(a.to_wide()), second = narrow(b.to_wide());
  if (is_real(a) && is_real(b) && mpc_get_prec(result.get()) < most_bits && std::abs(first.re) < largest) {
    const bool is_bessel = step.op == Op::besselj || (step.op == Op::bessely && second.re > 0);
    if (is_bessel && mpfr_integer_p(a.re()) != 0 && std::abs(second.re) < largest)
      return void((step.op == Op::besselj ? mpfr_jn : mpfr_yn)(result.re(), std::lround(first.re), b.re(), MPFR_RNDN));
    if (step.op == Op::zeta) return void(mpfr_zeta(result.re(), a.re(), MPFR_RNDN));
    if (step.op == Op::polygamma && step.integer() == 0) return void(mpfr_digamma(result.re(), a.re(), MPFR_RNDN));
    if (step.op == Op::sinc && step.integer() == 0 && !is_zero(a)) {
      mpfr_sin(result.re(), a.re(), MPFR_RNDN);
      return void(mpfr_div(result.re(), result.re(), a.re(), MPFR_RNDN));
    }
  }
  const Complex<double> value = execute(ComplexArithmetic<double>(), step, first, second, [&](int) { return first; });
  mpc_set_d_d(result.get(), value.re, value.im, nearest);
}

// A negative real has the angle pi, whatever the sign of its zero. A part that is negligible beside the other at any
// depth is dropped, because MPC's functions slow down with the gap between them.
void tidy(BigComplex& value) {
  const mpfr_exp_t negligible = -8 * mpc_get_prec(value.get()) - 4096;
  const bool has_both = mpfr_regular_p(value.re()) && mpfr_regular_p(value.im());
  for (mpfr_ptr part : {value.re(), value.im()}) {
    if (mpfr_zero_p(part) || (has_both && mpfr_get_exp(part) < negligible)) mpfr_set_zero(part, 1);
  }
}

}  // namespace

void execute_big(Instruction step, const BigComplex& a, const BigComplex& b, const BigComplex& c, BigComplex& result) {
  mpc_ptr out = result.get();
  const auto complex = [&](decltype(mpc_exp) function) { function(out, a.get(), nearest); };
  const auto each_part = [&](RealFunction function) {
    function(result.re(), a.re(), MPFR_RNDN);
    function(result.im(), a.im(), MPFR_RNDN);
  };
  const auto real_only = [&](RealFunction function) {
    const bool is_allowed = is_real(a) && a.to_wide().exponent < largest_periodic_exponent;
    is_allowed ? void(function(result.re(), a.re(), MPFR_RNDN)) : mpc_set_nan(out);
  };
  const auto truth = [&](bool holds) { mpc_set_ui(out, holds ? 1 : 0, nearest); };
  mpfr_set_zero(result.im(), 1);
  switch (step.op) {
    case Op::pi: mpfr_const_pi(result.re(), MPFR_RNDN); break;
    case Op::euler:
      mpfr_set_ui(result.re(), 1, MPFR_RNDN);
      mpfr_exp(result.re(), result.re(), MPFR_RNDN);
      break;
    case Op::imaginary_unit: mpc_set_ui_ui(out, 0, 1, nearest); break;
    case Op::undefined:
    case Op::infinity: FS_LOOP_OPERATIONS(FS_CASE)
    case Op::image: mpc_set_nan(out); break;
    case Op::copy: result = a; break;
    case Op::complex: mpc_set_fr_fr(out, a.re(), b.re(), nearest); break;
    case Op::negate: complex(mpc_neg); break;
    case Op::conj: complex(mpc_conj); break;
    case Op::re: mpc_set_fr(out, a.re(), nearest); break;
    case Op::im: mpc_set_fr(out, a.im(), nearest); break;
    case Op::add: mpc_add(out, a.get(), b.get(), nearest); break;
    case Op::subtract: mpc_sub(out, a.get(), b.get(), nearest); break;
    case Op::square: square(a, result); break;
    case Op::multiply: multiply(a, b, result); break;
    case Op::multiply_add:
      multiply(a, b, result);
      mpc_add(out, out, c.get(), nearest);
      break;
    case Op::divide: mpc_div(out, a.get(), b.get(), nearest); break;
    case Op::power: power(a, b, result); break;
    case Op::power_int: ratio_power(a, step.integer(), 1, result); break;
    case Op::power_ratio: ratio_power(a, step.numerator(), step.denominator(), result); break;
    case Op::cbrt: ratio_power(a, 1, 3, result); break;
    case Op::sqrt: complex(mpc_sqrt); break;
    case Op::log: complex(mpc_log); break;
    case Op::log1p: near_one(true, a, result); break;
    case Op::expm1: near_one(false, a, result); break;
    case Op::exp: periodic(mpc_exp, a, result); break;
    case Op::sin: periodic(mpc_sin, a, result); break;
    case Op::cos: periodic(mpc_cos, a, result); break;
    case Op::tan: periodic(mpc_tan, a, result); break;
    case Op::sinh: periodic(mpc_sinh, a, result); break;
    case Op::cosh: periodic(mpc_cosh, a, result); break;
    case Op::tanh: periodic(mpc_tanh, a, result); break;
    case Op::asin: complex(mpc_asin); break;
    case Op::acos: complex(mpc_acos); break;
    case Op::atan: complex(mpc_atan); break;
    case Op::asinh: complex(mpc_asinh); break;
    case Op::acosh: complex(mpc_acosh); break;
    case Op::atanh: complex(mpc_atanh); break;
    case Op::erf: real_only(mpfr_erf); break;
    case Op::erfc: real_only(mpfr_erfc); break;
    case Op::gamma: real_only(mpfr_gamma); break;
    case Op::lgamma: real_only(log_abs_gamma); break;
    case Op::polygamma:
    case Op::sinc:
    case Op::lambertw:
    case Op::zeta:
    case Op::besselj:
    case Op::bessely:
    case Op::binomial: special(step, a, b, result); break;
    case Op::floor: each_part(mpfr_rint_floor); break;
    case Op::ceil: each_part(mpfr_rint_ceil); break;
    case Op::round: each_part(mpfr_rint_round); break;
    case Op::abs: mpc_abs(result.re(), a.get(), MPFR_RNDN); break;
    case Op::arg: mpc_arg(result.re(), a.get(), MPFR_RNDN); break;
    case Op::atan2: mpfr_atan2(result.re(), a.re(), b.re(), MPFR_RNDN); break;
    case Op::hypot:
      mpc_abs(result.re(), a.get(), MPFR_RNDN);
      mpc_abs(result.im(), b.get(), MPFR_RNDN);
      mpfr_hypot(result.re(), result.re(), result.im(), MPFR_RNDN);
      mpfr_set_zero(result.im(), 1);
      break;
    case Op::sign:
      mpc_abs(result.re(), a.get(), MPFR_RNDN);
      if (!is_zero(result)) mpc_div(out, a.get(), out, nearest);
      break;
    case Op::mod:
      floored_mod(result.re(), a.re(), b.re());
      floored_mod(result.im(), a.im(), is_real(b) ? b.re() : b.im());
      break;
    case Op::min: result = mpfr_less_p(b.re(), a.re()) ? b : a; break;
    case Op::max: result = mpfr_less_p(a.re(), b.re()) ? b : a; break;
    case Op::less: truth(mpfr_less_p(a.re(), b.re())); break;
    case Op::less_equal: truth(mpfr_lessequal_p(a.re(), b.re())); break;
    case Op::equal: truth(a == b); break;
    case Op::not_equal: truth(mpfr_lessgreater_p(a.re(), b.re()) || mpfr_lessgreater_p(a.im(), b.im())); break;
    case Op::both: truth(!is_zero(a) && !is_zero(b)); break;
    case Op::either: truth(!is_zero(a) || !is_zero(b)); break;
    case Op::select:
      result = is_zero(a) ? c : b;
      break;
      FS_LEAVES(FS_CASE)
      FS_ENCLOSURE_OPERATIONS(FS_CASE)
      FS_TALLY_OPERATIONS(FS_CASE)
      FS_OFFSET_OPERATIONS(FS_CASE) throw std::logic_error("an operation has no meaning in MPC");
  }
  tidy(result);
}

}  // namespace fieldscope
