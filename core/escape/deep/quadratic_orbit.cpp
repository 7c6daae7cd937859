#include "core/escape/deep/quadratic_orbit.h"

namespace fieldscope {

void FloatingOrbit::step() {
  mpfr_add(scratch_.re(), z_.re(), z_.im(), MPFR_RNDN);
  mpfr_sub(scratch_.im(), z_.re(), z_.im(), MPFR_RNDN);
  mpfr_mul(z_.im(), z_.re(), z_.im(), MPFR_RNDN);
  mpfr_mul(z_.re(), scratch_.re(), scratch_.im(), MPFR_RNDN);
  mpfr_mul_2ui(z_.im(), z_.im(), 1, MPFR_RNDN);
  mpc_add(z_.get(), z_.get(), c_.get(), MPC_RNDNN);
}

FixedOrbit::FixedOrbit(const BigComplex& start, const BigComplex& c)
    : limbs_(static_cast<int>(divide_up<long>(mpc_get_prec(c.get()), GMP_NUMB_BITS)) + 1),
      z_{from_big(start.re()), from_big(start.im())},
      c_{from_big(c.re()), from_big(c.im())} {}

FixedOrbit::Number FixedOrbit::from_big(mpfr_srcptr value) const {
  BigFloat rest(0.0, mpfr_get_prec(value));
  mpfr_abs(rest.get(), value, MPFR_RNDN);
  Number number{};
  for (int limb = limbs_; limb-- > 0;) {
    number[limb] = mpfr_get_ui(rest.get(), MPFR_RNDZ);
    mpfr_frac(rest.get(), rest.get(), MPFR_RNDN);
    mpfr_mul_2ui(rest.get(), rest.get(), GMP_NUMB_BITS, MPFR_RNDN);
  }
  if (mpfr_signbit(value) != 0) mpn_neg(number.data(), number.data(), limbs_);
  return number;
}

bool FixedOrbit::is_negative(const Number& value) const { return value[limbs_ - 1] >> (GMP_NUMB_BITS - 1) != 0; }

// Read as unsigned, a negative factor is too large by a power of two, which puts the other factor into the upper half.
void FixedOrbit::multiply_add(Number& out, const Number& a, const Number& b, const Number& addend) const {
  std::array<mp_limb_t, 2 * std::tuple_size_v<Number>> product;
  mpn_mul_n(product.data(), a.data(), b.data(), limbs_);
  mp_limb_t* upper = product.data() + limbs_;
  if (is_negative(a)) mpn_sub_n(upper, upper, b.data(), limbs_ - 1);
  if (is_negative(b)) mpn_sub_n(upper, upper, a.data(), limbs_ - 1);
  mpn_add_n(out.data(), upper - 1, addend.data(), limbs_);
}

void FixedOrbit::step() {
  Number sum, difference, twice;
  mpn_add_n(sum.data(), z_.re.data(), z_.im.data(), limbs_);
  mpn_sub_n(difference.data(), z_.re.data(), z_.im.data(), limbs_);
  mpn_add_n(twice.data(), z_.re.data(), z_.re.data(), limbs_);
  multiply_add(z_.im, twice, z_.im, c_.im);
  multiply_add(z_.re, sum, difference, c_.re);
}

Wide<double> FixedOrbit::rounded() const {
  static_assert(GMP_NUMB_BITS == 64);
  const auto is_only_sign = [](const Number& part, int limb) { return i64(part[limb]) == i64(part[limb - 1]) >> 63; };
  int top = limbs_ - 1;
  while (top > 1 && is_only_sign(z_.re, top) && is_only_sign(z_.im, top)) --top;
  // Each limb is taken as signed, and the one above makes up for that, so that nothing cancels.
  const auto leading = [&](const Number& part) {
    const auto lower = i64(part[top - 1]);
    return (double(i64(part[top])) - double(lower >> 63)) + double(lower) * 0x1p-64;
  };
  return widen<double>({leading(z_.re), leading(z_.im)}, GMP_NUMB_BITS * (top + 1 - limbs_));
}

}  // namespace fieldscope
