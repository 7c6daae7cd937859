#include "core/math/big_complex.h"

namespace fieldscope {
namespace {

struct Part {
  double mantissa;
  int exponent;
};

// Reads the leading limb directly: mpfr_get_d_2exp would be a third of the time of a shallow reference orbit.
Part leading_part(mpfr_srcptr part) {
  static_assert(GMP_NUMB_BITS == 64);
  constexpr int below_range = -2 * wide_exponent_limit;
  if (!mpfr_regular_p(part)) return {mpfr_get_d(part, MPFR_RNDN), mpfr_zero_p(part) ? below_range : 0};
  const auto* limbs = static_cast<const mp_limb_t*>(mpfr_custom_get_significand(part));
  const mp_limb_t top_limb = limbs[(mpfr_get_prec(part) - 1) / GMP_NUMB_BITS];
  const auto leading = static_cast<double>(top_limb);
  return {mpfr_signbit(part) ? -leading : leading,
          static_cast<int>(clamped<long>(mpfr_get_exp(part) - GMP_NUMB_BITS, below_range, wide_exponent_limit))};
}

Decimal part_to_decimal(mpfr_srcptr part) {
  BigFloat copy(0.0, mpfr_get_prec(part));
  mpfr_set(copy.get(), part, MPFR_RNDN);
  return copy.to_decimal(static_cast<long>(mpfr_get_str_ndigits(10, copy.bits())));
}

}  // namespace

BigComplex::BigComplex(long bits) {
  free_mpfr_caches_with_thread();
  mpc_init2(value_, bits);
  mpc_set_ui(value_, 0, MPC_RNDNN);
}

BigComplex::BigComplex(const DecimalComplex& value, long bits) {
  mpc_init2(value_, bits);
  mpc_set_fr_fr(value_, BigFloat(value.re, bits).get(), BigFloat(value.im, bits).get(), MPC_RNDNN);
}

BigComplex::BigComplex(const BigComplex& other) {
  mpc_init2(value_, mpc_get_prec(other.value_));
  mpc_set(value_, other.value_, MPC_RNDNN);
}

BigComplex& BigComplex::operator=(const BigComplex& other) {
  if (this != &other) mpc_set(value_, other.value_, MPC_RNDNN);
  return *this;
}

Wide<double> BigComplex::to_wide() const {
  const Part x = leading_part(re());
  const Part y = leading_part(im());
  const int top = greater(x.exponent, y.exponent);
  return widen<double>(
      {x.mantissa * power_of_two<double>(x.exponent - top), y.mantissa * power_of_two<double>(y.exponent - top)}, top);
}

DecimalComplex BigComplex::to_decimal() const { return {part_to_decimal(re()), part_to_decimal(im())}; }

}  // namespace fieldscope
