#include "core/math/big_complex.h"

namespace fieldscope {
namespace {

Wide<double> part_to_wide(mpfr_srcptr part) {
  long exponent = 0;
  const double mantissa = mpfr_get_d_2exp(&exponent, part, MPFR_RNDN);
  return widen<double>({mantissa, 0},
                       static_cast<int>(clamped<long>(exponent, -wide_exponent_limit, wide_exponent_limit)));
}

Decimal part_to_decimal(mpfr_srcptr part) {
  BigFloat copy(0.0, mpfr_get_prec(part));
  mpfr_set(copy.get(), part, MPFR_RNDN);
  return copy.to_decimal(static_cast<long>(mpfr_get_str_ndigits(10, copy.bits())));
}

}  // namespace

BigComplex::BigComplex(long bits) {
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
  const Wide<double> imaginary = part_to_wide(im());
  return part_to_wide(re()) + Wide<double>{0, imaginary.re, imaginary.exponent};
}

DecimalComplex BigComplex::to_decimal() const { return {part_to_decimal(re()), part_to_decimal(im())}; }

}  // namespace fieldscope
