// Derivatives, the spellings of sums and integrals, and complex loci, as the reader gives them.
#include <gmock/gmock.h>

#include <cmath>
#include <complex>
#include <format>

#include "core/formula/numbers.h"
#include "core/formula/pixel/real_ops.h"
#include "core/formula/tape.h"
#include "fuzz/formula_invariants.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

// Every slider is at 1.5.
double evaluated(const std::string& text, double x, double y = 0) {
  const Formula formula = parse_formula(text, Dialect::any_plot);
  EXPECT_EQ(broken_invariant(text, Dialect::any_plot), "");
  const auto leaf = [&](const Node& node) {
    if (node.op == Op::variable) return node.is(Variable::x) ? x : y;
    return node.op == Op::parameter ? 1.5 : number_of(formula.graph, node, {}).to_double();
  };
  return evaluate_nodes(RealArithmetic<double>(), formula.graph, {&formula.root, 1}, leaf)[0];
}

std::string reading_of(const std::string& text, Dialect dialect = Dialect::any_plot) {
  try {
    const Formula formula = parse_formula(text, dialect);
    EXPECT_TRUE(formula.doubts.empty()) << text;
    EXPECT_EQ(broken_invariant(text, dialect), "");
    return describe(formula);
  } catch (const FormulaError& error) {
    return error.what();
  }
}

void expect_read_alike(std::initializer_list<const char*> spellings) {
  for (const char* text : spellings) EXPECT_EQ(reading_of(text), *spellings.begin()) << text;
}

TEST(Derivatives, Spellings) {
  expect_read_alike({"cos(x) + 1", "d/dx sin x + 1", "d/dxsin(x) + 1", "(d/dx)(sin x) + 1", "d/(dx) sin x + 1",
                     R"(\frac{d}{dx}\sin\left(x\right)+1)", R"(\frac{\mathrm{d}}{\mathrm{d}x}\sin x+1)",
                     "∂/∂x sin x + 1", R"(\frac{\partial}{\partial x}\sin x+1)", "sin′(x) + 1",
                     R"(f(t)=\sin t; f^{\prime}\left(x\right)+1)", "d = 3; d/dx sin x + 1"});
  expect_read_alike({"-sin(x)", "d^2/dx^2 sin x", "d²/dx² sin x", R"(\frac{d^{2}}{dx^{2}}\sin x)", "d/dx d/dx sin x",
                     "sin″(x)", R"(\sin^{\prime\prime}(x))", "g(u) = d/du sin u; g'(x)"});
  expect_read_alike({"r = cos(theta)", "r = d/dθ sin θ", R"(r=\frac{d}{d\theta}\sin\theta)", "r = d/dtheta sin theta"});
  EXPECT_EQ(reading_of("z - (z^2 - c)/(d/dz (z^2 - c))", Dialect::map), "z - (z^2 - c)/(2*z)");
  EXPECT_EQ(reading_of("dx = 2; y = d/dx x"), "y = (d/2)*x");
}

TEST(Derivatives, HaveTheValuesOfClosedForms) {
  const double x = 0.7, y = -1.3, a = 1.5;
  for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, double>>{
           {"d/dx x sin x", std::sin(x) + x * std::cos(x)},
           {"d/dy d/dx (x^2 y^3)", 6 * x * y * y},
           {"f(t) = sin(a t); d/da f(x)", x * std::cos(a * x)},
           {"u = x^2; d/dx ln u", 2 / x},
           {"d^20/dx^20 exp(2x)", std::pow(2, 20) * std::exp(2 * x)},
           {"d^12/dx^12 ln(x)", -39916800 / std::pow(x, 12)},
           {"d^32/dx^32 (x sin x)", x * std::sin(x) - 32 * std::cos(x)},
           {"d^4/dx^4 exp(-x^2)", (16 * std::pow(x, 4) - 48 * x * x + 12) * std::exp(-x * x)},
           {"d/dx x^x", std::pow(x, x) * (std::log(x) + 1)},
           {"d/dx atan2(y, x)", -y / (x * x + y * y)},
           {"d/dy |y|", -1},
           {"d/dx mod(3x, 1)", 3},
           {"d/dx max(x, x^2) + d/dx {x < 0: 1, x^3}", 1 + 3 * x * x}}) {
    EXPECT_NEAR(evaluated(text, x, y), expected, 1e-12 * std::abs(expected)) << text;
  }
}

TEST(Derivatives, AreUndefinedOffTheDomainAndAtCornersAndJumps) {
  for (const auto& [text, x] : std::initializer_list<std::pair<const char*, double>>{{"d/dx ln x", -1},
                                                                                     {"ln''(x)", -1},
                                                                                     {"d/dx atanh x", 2},
                                                                                     {"d/dx (x + sqrt(y - 1))", 0},
                                                                                     {"d/dx (x/x)", 0},
                                                                                     {"f(t) = t; f'(sqrt x)", -1},
                                                                                     {"d/dx |x|", 0},
                                                                                     {"d^2/dx^2 |x|", 0},
                                                                                     {"d^2/dx^2 (x|x|)", 0},
                                                                                     {"d/dx max(x, 1)", 1},
                                                                                     {"d/dx floor x", 2},
                                                                                     {"d/dx round x", 0.5},
                                                                                     {"d/dx sign x", 0},
                                                                                     {"d/dx mod(x, 2)", 4},
                                                                                     {"d/dx {x < 1: x, x + 1}", 1},
                                                                                     {"d/dx {x^3 > 0: 1, 0}", 0},
                                                                                     {"d/dx {floor x = 1: 1, 0}", 2},
                                                                                     {"d/dx x^2 {x > 0}", -1},
                                                                                     {"d/dx cbrt x", 0}}) {
    EXPECT_TRUE(std::isnan(evaluated(text, x))) << text;
  }
}

TEST(Derivatives, RemainWherePiecesJoinSmoothlyOrLieFlat) {
  EXPECT_EQ(evaluated("d/dx {x < 1: x^2, 2x - 1}", 1), 2);
  EXPECT_EQ(evaluated("d/dx |x^3|", 0), 0);
  EXPECT_EQ(evaluated("d/dx |max(x, 0)|", -1), 0);
  EXPECT_EQ(evaluated("d/dx floor(floor(x))", 0.5), 0);
  EXPECT_EQ(evaluated("d/dx {floor x = 1: x, 0}", 1.5), 1);
  EXPECT_EQ(evaluated("d/dx {x < 0: x, ln x}", -2), 1);
}

TEST(Loops, Spellings) {
  expect_read_alike({"sum(k, 1, n, sin(k*x)/k) + 1", "Sum(j=1, n, sin(jx)/j) + 1", "Σ(i, 1, n, sin(ix)/i) + 1",
                     R"(\sum_{k=1}^{n}\frac{\sin\left(kx\right)}{k}+1)", R"(\sum\limits_{m=1}^n\sin(mx)/m+1)",
                     "∑_{k=1}^nsin(kx)/k + 1", "sum_(k=1)^n sin(kx)/k + 1", "sum(n, 1, n, sin(n x)/n) + 1"});
  expect_read_alike({"sum(k, 0, 5, (-1)^k*x^(2*k + 1)/gamma(2*k + 1 + 1))", "sum(k, 0, 5, (-1)^k x^(2k+1)/(2k+1)!)",
                     R"(\sum_{n=0}^{5}\frac{\left(-1\right)^{n}x^{2n+1}}{\left(2n+1\right)!})"});
  expect_read_alike({"x*product(k, 1, 9, 1 - x/k)", R"(x\prod_{k=1}^{9}\left(1-\frac{x}{k}\right))",
                     "x ∏_{k=1}^9 (1 - x/k)", "x prod(k, 1, 9, 1 - x/k)"});
  expect_read_alike({"integral(t, 0, x, t^2 + t) - 1", R"(\int_{0}^{x}t^{2}+tdt-1)", R"(\int_0^xu^2+u\,\mathrm{d}u-1)",
                     "∫₀ˣ t² + t dt - 1", R"(\int_{0}^{x}\left(\theta^2+\theta\right)d\theta-1)",
                     "integral(x, 0, x, x^2 + x) - 1"});
  expect_read_alike({"integral(t, 1, x, 1/t)", R"(\int_1^x\frac{dt}{t})", R"(\int_{1}^{x}\frac{1}{t}dt)"});
  expect_read_alike({"integral(t, 0, 1, integral(u, 0, t, u*t))", R"(\int_0^1\int_0^y xydxdy)"});
  expect_read_alike({"integral(t, -inf, x, exp(-t^2))", R"(\int_{-\infty}^{x}e^{-t^{2}}dt)", "∫_-∞^x e^(-t^2) dt"});
  expect_read_alike({"sum(k, 1, 2, integral(t, 0, 1, t + k)) + 3", R"(\sum_{k=1}^2\int_0^1t+k\,dt+3)"});
  expect_read_alike({"if(x < 0, -x, x^2)", R"(\begin{cases}-x & x<0 \\ x^2 & \text{otherwise}\end{cases})"});
}

TEST(Loops, BoundNamesHideOthersAndAreNeverCaptured) {
  EXPECT_EQ(reading_of("f(u) = sum(k, 1, 3, k u); sum(k, 1, 2, f(k x))"), "sum(k, 1, 2, sum(n, 1, 3, n*(k*x)))");
  EXPECT_EQ(reading_of("f(u) = k u; sum(k, 1, 2, f(k))"), "sum(n, 1, 2, k*n)");
  EXPECT_EQ(reading_of("k = 7; sum(k, 1, k, k) + k"), "sum(k, 1, 7, k) + 7");
  EXPECT_EQ(reading_of("sum(i, 1, 3, 2i x)"), "sum(k, 1, 3, 2*k*x)");
  EXPECT_EQ(reading_of("sum(a, b) = a + b; sum(x, 1)"), "x + 1");
}

TEST(Calculus, Refusals) {
  for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"d^33/dx^33 sin x", "at most 32"},
           {"d^n/dx^n sin x", "whole number"},
           {"a = 2; d/da (a x)", "by a variable or a slider"},
           {"d/dz |z|", "because of its abs"},
           {"d/dx sin r", "r and theta"},
           {"d^32/dx^32 tan(sin(x^x)/cos(exp(x)))^x", "lower its order"},
           {"d/dx integral(t, 0, 1, floor(x t))", "jump"},
           {"sum(1, 2, 3)", "sum(k, 1, n, k^2)"},
           {"sum(k, 1, 2)", "sum(k, 1, n, k^2)"},
           {R"(\sum k)", "sum(k, 1, n, k^2)"},
           {R"(\sum_{k=1}^{3})", "terms must follow"},
           {R"(\sum_{k=1}^{\infty} x^k)", "only an integral's bound"},
           {"integral(t, 0, 1, t inf)", "only an integral's bound"},
           {R"(\int x dx)", "integral(t, 0, x, t^2)"},
           {R"(\int_0^x t^2)", "as in dt"},
           {"sum(a,1,2,sum(b,1,a,sum(j,1,b,sum(k,1,j,k x))))", "nest"},
           {"z < 1", "no order"},
           {"x^2 + y^2 + z^2 = 1", "no third axis"},
           {"y = e^(ix)", "re, im or abs"},
           {"|gamma(z)| = 1", "gamma of a complex number"},
           {"z[n+1] = z[n]^2 + 1", "iterated map"}}) {
    EXPECT_THAT(reading_of(text), HasSubstr(message)) << text;
  }
  EXPECT_THAT(reading_of("z^2", Dialect::relation), HasSubstr("field"));
}

TEST(Loci, PartsAreThoseOfComplexArithmetic) {
  using namespace std::complex_literals;
  for (const std::complex<double> z : {0.7 + 0.4i, -1.3 + 2.1i, -0.2 - 1.6i, 2.5 - 0.1i}) {
    for (const auto& [text, w] : std::initializer_list<std::pair<const char*, std::complex<double>>>{
             {"(z - 1)/(z + i)", (z - 1.0) / (z + 1i)},
             {"z^7 - conj(z)^-2", std::pow(z, 7) - std::pow(std::conj(z), -2)},
             {"sqrt z + z^(2/3) + z^a", std::sqrt(z) + std::pow(z, 2.0 / 3) + std::pow(z, 1.5)},
             {"z^z*2^z", std::pow(z, z) * std::pow(2.0, z)},
             {"exp(i z) ln(1/z)", std::exp(1i * z) * std::log(1.0 / z)},
             {"sin z + 2cos z + 3tan z", std::sin(z) + 2.0 * std::cos(z) + 3.0 * std::tan(z)},
             {"sinh z + 2cosh z + 3tanh z", std::sinh(z) + 2.0 * std::cosh(z) + 3.0 * std::tanh(z)},
             {"asin z + 2acos z + 4atan z", std::asin(z) + 2.0 * std::acos(z) + 4.0 * std::atan(z)},
             {"asinh z + 2acosh z + 4atanh z", std::asinh(z) + 2.0 * std::acosh(z) + 4.0 * std::atanh(z)},
             {"|z^3 e^z/(z - i)| + i arg(z/(z + 1))", {abs(z * z * z * exp(z) / (z - 1i)), arg(z / (z + 1.0))}},
             {"d/dz z^3", 3.0 * z * z}}) {
      const auto is_near = [&](double re, double im) {
        return evaluated(std::format("|{} - ({} + {} i)| < 1e-9", text, re, im), z.real(), z.imag()) != 0;
      };
      EXPECT_TRUE(is_near(w.real(), w.imag()) && !is_near(w.real(), w.imag() + 1e-8)) << text << " at " << z;
    }
  }
}

TEST(Loci, KeepTheirSlidersAndTheirText) {
  EXPECT_EQ(reading_of("|z - 1| = 2|z + i|"), "abs(z - 1) = 2*abs(z + i)");
  EXPECT_THAT(parse_formula("|z| = r or arg z = theta", Dialect::relation).graph.parameters(),
              testing::ElementsAre("r", "theta"));
  EXPECT_EQ(reading_of("z = 2; i = 3; y = z x + i"), "y = 2*x + 3");
  EXPECT_EQ(evaluated("y < re(e^(ix))", 1, 0.5), 1);
  EXPECT_EQ(evaluated("re(z + i sqrt(re z)) < 0", -1), 0);
}

}  // namespace
}  // namespace fieldscope
