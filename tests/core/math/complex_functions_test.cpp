#include "core/math/complex_functions.h"

#include <gtest/gtest.h>

#include <complex>
#include <random>

#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {
namespace {

using Exact = std::complex<long double>;

void expect_close(Complex<double> got, Exact wanted, double tolerance = 1e-13) {
  EXPECT_LT(std::abs(Exact(got.re, got.im) - wanted), tolerance * (1 + std::abs(wanted))) << wanted;
}

Complex<double> evaluate(Op op, Complex<double> a, Complex<double> b = {}) {
  std::array slots{a, b};
  return execute(ComplexArithmetic<double>(), {.op = op, .a = 0, .b = 1}, [&](int slot) { return slots[slot]; });
}

TEST(ComplexFunctions, AgreeWithTheStandardLibrary) {
  using Function = Exact (*)(const Exact&);
  const std::vector<std::pair<Op, Function>> functions{
      {Op::sqrt, std::sqrt},   {Op::exp, std::exp},     {Op::log, std::log},    {Op::sin, std::sin},
      {Op::cos, std::cos},     {Op::tan, std::tan},     {Op::asin, std::asin},  {Op::acos, std::acos},
      {Op::atan, std::atan},   {Op::sinh, std::sinh},   {Op::cosh, std::cosh},  {Op::tanh, std::tanh},
      {Op::asinh, std::asinh}, {Op::acosh, std::acosh}, {Op::atanh, std::atanh}};
  std::mt19937 random(1);
  std::uniform_real_distribution<double> part(-4, 4);
  for (int trial = 0; trial < 200; ++trial) {
    const Complex<double> a{part(random), part(random)};
    const Complex<double> b{part(random), part(random)};
    for (const auto& [op, function] : functions) expect_close(evaluate(op, a), function({a.re, a.im}));
    expect_close(evaluate(Op::divide, a, b), Exact(a.re, a.im) / Exact(b.re, b.im));
    expect_close(evaluate(Op::power, a, b), std::pow(Exact(a.re, a.im), Exact(b.re, b.im)));
  }
}

TEST(ComplexFunctions, GammaAndErfMatchRealValuesAndClosedForms) {
  for (const double x : {-3.5, -0.25, 0.5, 1.0, 1.6, 4.0, 12.25}) {
    expect_close(complex_gamma<double>({x, 0}), std::tgamma(x));
    expect_close(complex_erf<double>({x, 0}), std::erf(x));
  }
  EXPECT_NEAR(squared_length(complex_gamma<double>({0.5, 2})), half_turn / std::cosh(2 * half_turn), 1e-15);
  expect_close(complex_erf<double>({1, 1}), {1.3161512816979476449L, 0.19045346923783468628L});
  // The series and the continued fraction meet here.
  const Complex<double> by_series = complex_erf<double>({1.5 - 1e-15, 2});
  expect_close(complex_erf<double>({1.5, 2}), {by_series.re, by_series.im}, 1e-12);
}

TEST(ComplexFunctions, DivisionSurvivesExtremeDivisors) {
  expect_close(Complex<double>{1e200, 0} / Complex<double>{1e200, 1e200}, {0.5, -0.5});
  expect_close(Complex<double>{1e-200, 0} / Complex<double>{0, 1e-200}, {0, -1});
}

}  // namespace
}  // namespace fieldscope
