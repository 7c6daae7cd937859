#include "core/escape/deep/fixed_orbit.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>

namespace fieldscope {
namespace {

BigFloat value_of(const std::vector<double>& digits, long bits) {
  BigFloat value(0.0, bits);
  for (size_t at = digits.size(); at-- > FixedOrbit::group;)
    value = value.times_power_of_two(-FixedOrbit::digit_bits) + BigFloat(digits[at], 53);
  return value;
}

// Every digit is compared, allowing for the growth of an error along the orbit.
void expect_same_orbit(const DecimalComplex& point, long bits) {
  const BigComplex c(point, bits);
  FixedOrbit fixed(BigComplex(bits), c);
  BigComplex exact(4 * bits), error(4 * bits);
  double growth = 1;
  for (int step = 0; step < 30 && length(narrow(exact.to_wide())) < FixedOrbit::largest_part; ++step) {
    growth = 2 * length(narrow(exact.to_wide())) * growth + 1;
    fixed.step();
    mpc_sqr(exact.get(), exact.get(), MPC_RNDNN);
    mpc_add(exact.get(), exact.get(), c.get(), MPC_RNDNN);
    mpfr_sub(error.re(), exact.re(), value_of(fixed.z().re, 4 * bits).get(), MPFR_RNDN);
    mpfr_sub(error.im(), exact.im(), value_of(fixed.z().im, 4 * bits).get(), MPFR_RNDN);
    ASSERT_LT(log2_length(error.to_wide()), std::log2(growth) - double(bits)) << bits << " bits, step " << step;
    ASSERT_LT((fixed.rounded() - exact.to_wide()).exponent, exact.to_wide().exponent - 50) << point.text();
  }
}

TEST(FixedOrbits, FollowMpfrWithEverySignWidthAndInstructionSet) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> part(-1.5, 1.5);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (long bits = FixedOrbit::most_bits; bits >= 128; bits -= 7 + bits / 16)
      expect_same_orbit({Decimal::from_double(part(random)), Decimal::from_double(part(random))}, bits);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(FixedOrbits, SumProductsExactlyWhenEveryDigitIsAtItsLargest) {
  constexpr long bits = FixedOrbit::most_bits;
  constexpr long base = 1L << FixedOrbit::digit_bits;
  const Decimal part = (BigFloat(base / 2.0 - 1, bits) / BigFloat(base - 1, bits)).to_decimal(bits / 3);
  expect_same_orbit({part, part}, bits);
}

// Near c = -1, every second point is about as far from 0 as c is from -1.
TEST(FixedOrbits, KeepTheDigitsOfAClosePassByZero) {
  for (int digits = 1; digits < 120; ++digits) {
    const std::string tiny = "3e-" + std::to_string(digits);
    expect_same_orbit({Decimal::parse("-1"), Decimal::parse(tiny)}, 512);
    expect_same_orbit({Decimal::parse("-0." + std::string(digits, '9')), Decimal::parse("-" + tiny)}, 512);
  }
}

}  // namespace
}  // namespace fieldscope
