#include "core/escape/deep/quadratic_orbit.h"

#include <gtest/gtest.h>

#include <random>

namespace fieldscope {
namespace {

void expect_same_orbit(const DecimalComplex& point, long bits) {
  const BigComplex zero(bits), c(point, bits);
  FixedOrbit fixed(zero, c);
  FloatingOrbit exact(BigComplex(2 * bits), BigComplex(point, 2 * bits));
  for (int step = 0; step < 30 && length(narrow(exact.rounded())) < FixedOrbit::largest_part; ++step) {
    fixed.step();
    exact.step();
    EXPECT_LT((fixed.rounded() - exact.rounded()).exponent, exact.rounded().exponent - 50)
        << point.text() << " " << step;
  }
}

TEST(FixedOrbits, FollowMpfrWithEverySignAndWidth) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> part(-1.5, 1.5);
  for (long bits = 128; bits <= FixedOrbit::most_bits; bits += 7) {
    expect_same_orbit({Decimal::from_double(part(random)), Decimal::from_double(part(random))}, bits);
  }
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
