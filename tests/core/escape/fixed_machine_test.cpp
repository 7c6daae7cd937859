#include "core/escape/deep/fixed_machine.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>

#include "core/escape/iterated_map.h"

namespace fieldscope {
namespace {

// Every digit is compared with plain MPC, allowing for the growth of an error along the orbit.
void expect_same_orbit(
    const DecimalComplex& point, long bits, const char* formula = "z^2+c",
    const std::function<void(BigComplex&)>& power = [](BigComplex& z) { mpc_sqr(z.get(), z.get(), MPC_RNDNN); }) {
  const IteratedMap map({.plane = Plane::mandelbrot, .formula = formula});
  const PerturbedMap& form = *map.perturbed;
  const BigComplex c(point, bits);
  ASSERT_TRUE(FixedMachine::can_run(form.orbit));
  FixedMachine fixed(form.orbit, BigMachine(form.graph, form.orbit, {{}, c}));
  BigMachine wider(form.graph, form.orbit, {{}, BigComplex(4 * bits)});
  BigComplex exact(4 * bits), error(4 * bits);
  double growth = 1;
  for (int step = 0; step < 30 && fixed.run(); ++step) {
    growth = 8 * std::pow(std::max(1.0, length(narrow(exact.to_wide()))), 2) * growth + 1;
    power(exact);
    mpc_add(exact.get(), exact.get(), c.get(), MPC_RNDNN);
    ASSERT_LT((fixed.result(0) - exact.to_wide()).exponent, exact.to_wide().exponent - 50) << point.text();
    fixed.move_on();
    fixed.hand_over(wider);
    mpc_sub(error.get(), exact.get(), wider.z().get(), MPC_RNDNN);
    ASSERT_LT(log2_length(error.to_wide()), std::log2(growth) - double(bits))
        << formula << ", " << bits << " bits, step " << step;
    if (length(narrow(exact.to_wide())) > 1000) break;
  }
}

void cube(BigComplex& z) { mpc_pow_ui(z.get(), z.get(), 3, MPC_RNDNN); }

void fold_and_square(BigComplex& z) {
  for (mpfr_ptr part : {z.re(), z.im()}) mpfr_abs(part, part, MPFR_RNDN);
  mpc_sqr(z.get(), z.get(), MPC_RNDNN);
}

TEST(FixedPoint, FollowMpfrWithEverySignWidthAndInstructionSet) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> part(-1.5, 1.5);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (long bits = FixedMachine::most_bits; bits >= 128; bits -= 7 + bits / 8) {
      const DecimalComplex c{Decimal::from_double(part(random)), Decimal::from_double(part(random))};
      expect_same_orbit(c, bits);
      expect_same_orbit(c, bits, "z^3+c", cube);
      expect_same_orbit(c, bits, "x^2-y^2+2i|x y|+c", fold_and_square);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(FixedPoint, SumProductsExactlyWhenEveryDigitIsAtItsLargest) {
  constexpr long bits = FixedMachine::most_bits;
  constexpr long base = 1L << FixedMachine::digit_bits;
  const Decimal part = (BigFloat(base / 2.0 - 1, bits) / BigFloat(base - 1, bits)).to_decimal(bits / 3);
  expect_same_orbit({part, part}, bits);
  expect_same_orbit({part, part}, bits, "z^3+c", cube);
}

// Near c = -1, every second point is about as far from 0 as c is from -1.
TEST(FixedPoint, KeepTheDigitsOfAClosePassByZero) {
  for (int digits = 1; digits < 120; ++digits) {
    const std::string tiny = "3e-" + std::to_string(digits);
    expect_same_orbit({Decimal::parse("-1"), Decimal::parse(tiny)}, 512);
    expect_same_orbit({Decimal::parse("-0." + std::string(digits, '9')), Decimal::parse("-" + tiny)}, 512);
  }
}

}  // namespace
}  // namespace fieldscope
