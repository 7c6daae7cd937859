#include "core/escape/deep/fixed_machine.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numeric>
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
  for (int step = 0; step < (bits > 50'000 ? 3 : 30) && fixed.run(); ++step) {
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
    for (long bits = 20'000; bits >= 128; bits -= 7 + bits / 8) {
      const DecimalComplex c{Decimal::from_double(part(random)), Decimal::from_double(part(random))};
      expect_same_orbit(c, bits);
      expect_same_orbit(c, bits, "z^3+c", cube);
      expect_same_orbit(c, bits, "x^2-y^2+2i|x y|+c", fold_and_square);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(FixedPoint, SumProductsExactlyWhenEveryDigitIsAtItsLargest) {
  for (const long bits : {16'384, 80'000, 300'000, 340'000}) {
    const double base = std::ldexp(1.0, FixedMachine::digit_bits_for(bits));
    const Decimal part = (BigFloat(base / 2 - 1, bits) / BigFloat(base - 1, bits)).to_decimal(bits / 3);
    expect_same_orbit({part, part}, bits);
    if (bits < 100'000) expect_same_orbit({part, part}, bits, "z^3+c", cube);
  }
}

// Else long multiplication would step in unseen, and be many times slower.
TEST(FixedPoint, TrustTheTransformWithRandomDigitsOfEveryWidth) {
  std::mt19937 random(7);
  for (const long bits : {16'384L, 80'000L, 300'000L, FixedMachine::most_bits}) {
    const int digit_bits = FixedMachine::digit_bits_for(bits), digits = int(bits / digit_bits / 8 + 1) * 8;
    std::vector<double> re(digits), im(digits), sums_re(digits), sums_im(digits);
    for (auto* part : {&re, &im})
      std::ranges::generate(*part, [&] { return int(random() >> (32 - digit_bits)) - (1 << (digit_bits - 1)); });
    const ConstDigitParts z{re.data(), im.data()};
    ASSERT_TRUE(DigitTransform().multiply(z, z, digits, {sums_re.data(), sums_im.data()})) << bits;
    EXPECT_EQ(sums_im.back(), 2 * std::inner_product(re.begin(), re.end(), im.rbegin(), 0.0)) << bits;
  }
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
