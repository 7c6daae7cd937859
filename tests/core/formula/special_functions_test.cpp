// Bessel's functions, zeta, Lambert's W, sinc, the polygamma functions and binomials, at single points.
#include <gmock/gmock.h>

#include <complex>
#include <format>
#include <limits>

#include "core/formula/numbers.h"
#include "core/formula/pixel/complex_ops.h"
#include "core/formula/reader/called_functions.h"
#include "core/formula/tape.h"
#include "core/math/big_float.h"
#include "fuzz/formula_invariants.h"

namespace fieldscope {
namespace {

using Plane = std::complex<double>;
using namespace std::complex_literals;

template <class Arithmetic>
Arithmetic::Value special_value(const std::string& text, typename Arithmetic::Value argument) {
  const Formula formula = parse_formula(text, Dialect::field);
  return evaluate_nodes(Arithmetic(), formula.graph, {&formula.root, 1}, [&](const Node& node) {
    return node.op == Op::variable ? argument : Arithmetic::number(number_of(formula.graph, node, {}).to_double());
  })[0];
}

double on_reals(const std::string& text, double x) { return special_value<RealArithmetic<double>>(text, x); }

// To within so many epsilons of `size`, or else of the value, in doubles and in floats.
void expect_special(const std::string& text, Plane at, Plane exact, double epsilons, double size = 0) {
  size = std::max(size, std::abs(exact));
  const auto precise = special_value<ComplexArithmetic<double>>(text, {at.real(), at.imag()});
  EXPECT_LE(std::abs(Plane(precise.re, precise.im) - exact), epsilons * 0x1p-52 * size) << text << " at " << at;
  if (size > 1e30 || size < 1e-30 || std::abs(at) > 1e38 || (at != 0.0 && std::abs(at) < 1e-38)) return;
  const auto rough = special_value<ComplexArithmetic<float>>(text, {float(at.real()), float(at.imag())});
  EXPECT_LE(std::abs(Plane(rough.re, rough.im) - exact), epsilons * 0x1p-23 * size) << text << " in floats at " << at;
}

double by_mpfr(auto function, double x, auto... order) {
  BigFloat value(x, 80);
  function(value.get(), order..., value.get(), MPFR_RNDN);
  return value.to_double();
}

TEST(SpecialFunctions, BesselOfWholeOrdersAgreesWithMpfr) {
  for (const long order : {0, 1, -1, 2, 7, -20, 100, 500}) {
    for (const double x :
         {0x1p-100, 0x1p-10, 0.75, 2 - 0x1p-22, 2.0, 2.40625, 7.0, 19.5, 101.0, 499.0, 520.0, 0x1p20}) {
      if (x > 1000 && order != 0 && order != 1) continue;  // MPFR would take minutes.
      const double j = by_mpfr(mpfr_jn, x, order), y = by_mpfr(mpfr_yn, x, order),
                   epsilons = 16.0 + 2.0 * double(std::abs(order));
      const double size = x > double(std::abs(order)) && x >= 2 ? std::hypot(j, y) : 1e-290;
      expect_special(std::format("besselj({}, z)", order), x, j, epsilons, size);
      expect_special(std::format("besselj({}, z)", order), -x, order % 2 == 0 ? j : -j, epsilons, size);
      if (std::abs(y) < 1e290) expect_special(std::format("bessely({}, z)", order), x, y, epsilons, std::abs(j));
    }
  }
}

TEST(SpecialFunctions, BesselOfHalfOrdersIsElementaryInTheWholePlane) {
  for (const Plane z : {0.5 + 0.25i, -1.5 + 1i, 3i, -4.0 + 0i, -7.0 - 2i, 45.0 + 3i, 2.0 - 60i, 900.0 + 50i}) {
    const Plane scale = std::sqrt(2 / half_turn) / std::sqrt(z);
    const double size = std::abs(scale) * std::cosh(z.imag());
    expect_special("besselj(1/2, z)", z, scale * std::sin(z), 16, size);
    expect_special("besselj(-1/2, z)", z, scale * std::cos(z), 16, size);
    expect_special("bessely(3/2, z)", z, -scale * (std::cos(z) / z + std::sin(z)), 16, size);
    expect_special("besselj(2.25, z) bessely(1.25, z) - besselj(1.25, z) bessely(2.25, z)", z, 2 / half_turn / z, 64,
                   std::abs(z.imag()) < 40 ? size * size : 1e200);
  }
  expect_special("besselj(0, z)", 1i, 1.2660658777520083356, 4);
  expect_special("bessely(0, z)", -1, {0.08825696421567695798, 2 * 0.76519768655796655145}, 8);
}

TEST(SpecialFunctions, ZetaAgreesWithMpfrAndVanishesAtItsZeros) {
  for (const double x :
       {-40.5, -2 - 0x1p-20, -1.0, -0.25, -0x1p-30, 0.0, 0.5, 1 - 0x1p-20, 1 + 0x1p-20, 2.0, 9.5, 19.5, 1e9})
    expect_special("zeta(z)", x, by_mpfr(mpfr_zeta, x), x < -3 ? 256 : 64);
  for (const double height : {14.134725141734693790, -49.773832477672302182, 1419.4224809459956865})
    expect_special("zeta(z)", {0.5, height}, 0, 32 * std::abs(height), 1);
  expect_special("zeta(z)", 1i, {0.0033002236853241028742, -0.41815544914132167669}, 64);
  expect_special("zeta(z) - 2^z pi^(z-1) sin(pi z/2) gamma(1-z) zeta(1-z)", -0.125 + 9i, 0, 256, 1);
  expect_special("zeta(z) - 2^z pi^(z-1) sin(pi z/2) gamma(1-z) zeta(1-z)", -3.5 - 4i, 0, 64, 1);
  EXPECT_EQ(on_reals("zeta(x)", -400), 0);
}

TEST(SpecialFunctions, LambertInvertsItsProductOnEachBranch) {
  for (const auto& [branch, w] : std::initializer_list<std::pair<int, Plane>>{{0, 1e-25},
                                                                              {0, -0.5},
                                                                              {0, 1},
                                                                              {0, 600},
                                                                              {0, 1.5i},
                                                                              {0, -0.75 + 0.5i},
                                                                              {-1, -1.5},
                                                                              {-1, -3},
                                                                              {-1, -700},
                                                                              {-1, -2.0 - 1i},
                                                                              {1, -2.0 + 1i},
                                                                              {1, 1.0 + 6i},
                                                                              {-3, -17i}}) {
    expect_special(std::format("lambertw(z, {})", branch), w * std::exp(w), w, 8);
  }
  EXPECT_NEAR(on_reals("lambertw(x)", -inverse_e), -1, 1e-7);
  EXPECT_NEAR(on_reals("lambertw(-1, x)", -inverse_e), -1, 1e-7);
}

TEST(SpecialFunctions, ClosedFormsAndDerivatives) {
  constexpr double euler_gamma = 0.57721566490153286061, pi = half_turn;
  expect_special("gamma'(z)", 1, -euler_gamma, 8);
  expect_special("gamma''(z)", 1, euler_gamma * euler_gamma + pi * pi / 6, 8);
  expect_special("lgamma''(z)", -0.5, pi * pi / 2 + 4, 8);
  expect_special("im(digamma(z))", 0.5 + 2i, pi / 2 * std::tanh(2 * pi), 8);
  expect_special("digamma(z)", -7.25, by_mpfr(mpfr_digamma, -7.25), 16);
  expect_special("sinc(z) + sinc'(z) + d^10/dz^10 sinc(z)", 0, 1 - 1.0 / 11, 2);
  expect_special("sinc'(z)", 3.0 + 1i, std::cos(3.0 + 1i) / (3.0 + 1i) - std::sin(3.0 + 1i) / (8.0 + 6i), 8);
  expect_special("z^2 J_3''(z) + z J_3'(z) + (z^2 - 9) J_3(z)", 2.5 - 1i, 0, 32, 1);
  expect_special("d^30/dz^30 besselj(0, z)", 0, -155117520 / 0x1p30, 32);
  expect_special("lambertw'(z)", std::exp(1.0), 0.5 / std::exp(1.0), 4);
  expect_special("binomial(z, 3)", 0.5, 1.0 / 16, 0);
  expect_special("binomial(z, 1/2)", 0, 2 / pi, 16);
  expect_special("d/dz binomial(z, 2)", 5, 4.5, 32);
  EXPECT_EQ(on_reals("nCr(x, 25)", 50), 126410606437752);
  EXPECT_EQ(on_reals("nCr(x, 999998) + nCr(3, 5) + nCr(3, -1) + nCr(-1, 3)", 1e6), 499999500000 - 1);
  EXPECT_NEAR(on_reals("nCr(x, 500)", 1000), 2.7028824094543657e299, 1e286);
}

TEST(SpecialFunctions, AreUndefinedWhereTheyHaveNoRealValue) {
  for (const auto& [text, x] : std::initializer_list<std::pair<const char*, double>>{{"besselj(0.5, x)", -1},
                                                                                     {"besselj(-0.5, x)", 0},
                                                                                     {"besselj(x, 1)", 501},
                                                                                     {"bessely(1, x)", 0},
                                                                                     {"Y_0'(x)", -1},
                                                                                     {"zeta(x)", 1},
                                                                                     {"lambertw(x)", -0.368},
                                                                                     {"lambertw(x, -1)", 0},
                                                                                     {"lambertw(x, 1)", 1},
                                                                                     {"gamma'(x)", -2},
                                                                                     {"binomial(x, 0.5)", -1},
                                                                                     {"binomial(sqrt x, 0)", -1}}) {
    EXPECT_TRUE(std::isnan(on_reals(text, x))) << text;
  }
}

std::string special_reading(const std::string& text) {
  try {
    EXPECT_EQ(broken_invariant(text, Dialect::any_plot), "");
    return describe(parse_formula(text, Dialect::any_plot));
  } catch (const FormulaError& error) {
    return error.what();
  }
}

TEST(SpecialFunctions, SpellingsAndRefusals) {
  for (const auto& [text, read] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"(AJ_{0}\left(2x\right) + J1(x) + Y_n(x))", "A*besselj(0, 2*x) + besselj(1, x) + bessely(n, x)"},
           {"J₁²(x) + BesselJ(2, x)", "besselj(1, x)^2 + besselj(2, x)"},
           {R"(\zeta\left(z\right) + ζ(2) + xsinc(x))", "zeta(z) + zeta(2) + x*sinc(x)"},
           {R"(\binom{n}{2} + \operatorname{nCr}\left(5,x\right))", "binomial(n, 2) + binomial(5, x)"},
           {"LambertW(x, -1) + sinc''(x) + digamma(x)", "lambertw(x, -1) + sinc''(x) + polygamma(0, x)"},
           {"zeta(x) = 0", "zeta(x) = 0"},
           {"sinc(x) = sin(pi x)/x", "y = sin(pi*x)/x"},
           {"zeta(u) = 2u; J_0(u) = u; zeta(x) + J_0(x)", "2*x + x"},
           {"2 zeta x + J_0 + Y_2(1 - x)", "2*zeta*x + J_0 + Y_2*(1 - x)"},
           {"zeta'(x)", "no derivative of zeta"},
           {"d/dn besselj(n, x)", "order"},
           {"besselj(501, x)", "at most 500"},
           {"besselj(z, 1)", "must be real"},
           {"lambertw(x, k)", "whole number"},
           {"besselj x", "in brackets"}}) {
    EXPECT_THAT(special_reading(text), testing::HasSubstr(read)) << text;
  }
}

TEST(SpecialFunctions, OlderFormulasKeepTheirSliders) {
  for (const auto& [text, read] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"(y = \zeta\left(1-x\right) + J_0(x) + xY_1^2(3x))", "y = zeta*(1 - x) + J_0*x + x*Y_1^2*(3*x)"},
           {R"(y = d/dx sin x + \frac{d}{dx}y)", "y = (d/d)*x*sin(x) + (d/(d*x))*y"},
           {"zeta(u) = 2u; y = zeta(x)", "y = 2*x"}}) {
    EXPECT_EQ(special_reading(with_former_meaning(text)), read);
  }
}

}  // namespace
}  // namespace fieldscope
