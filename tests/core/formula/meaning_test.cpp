// Parsed formulas have the values that C++ gives for the same mathematics.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "core/formula/numbers.h"
#include "core/formula/pixel/real_ops.h"
#include "core/formula/tape.h"
#include "fuzz/formula_invariants.h"

namespace fieldscope {
namespace {

double value_of(const Formula& formula, double x, double y) {
  const auto leaf = [&](const Node& node) {
    if (node.op == Op::variable) return node.is(Variable::x) ? x : y;
    return number_of(formula.graph, node, {}).to_double();
  };
  return evaluate_nodes(RealArithmetic<double>(), formula.graph, {&formula.root, 1}, leaf)[0];
}

double value_of(const std::string& text, double x, double y) {
  return value_of(parse_formula(text, Dialect::any_plot), x, y);
}

// Equations count as true to within rounding.
bool passes_through(const std::string& relation, double r, double theta) {
  Formula formula = parse_formula(relation, Dialect::relation);
  const std::function<bool(NodeId)> holds = [&](NodeId id) {
    const Node node = formula.graph[id];
    if (node.op == Op::either) return holds(node.a) || holds(node.b);
    if (node.op == Op::both) return holds(node.a) && holds(node.b);
    formula.root = node.op == Op::equal ? formula.graph.add(Op::subtract, node.a, node.b) : id;
    const double value = value_of(formula, r * std::cos(theta), r * std::sin(theta));
    return node.op == Op::equal ? std::abs(value) < 1e-9 : value != 0;
  };
  return holds(formula.root);
}

TEST(Meaning, OfEachFunction) {
  const double x = -0.7, y = 2.3;
  for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, double>>{
           {"sec x + 2csc x + 3cot x", 1 / std::cos(x) + 2 / std::sin(x) + 3 / std::tan(x)},
           {"sech x + 2csch x + 3coth x", 1 / std::cosh(x) + 2 / std::sinh(x) + 3 / std::tanh(x)},
           {"asec y + 2acsc y + 3acot x", std::acos(1 / y) + 2 * std::asin(1 / y) + 3 * std::atan2(1, x)},
           {"asech(-x) + 2acsch x + 3acoth y", std::acosh(-1 / x) + 2 * std::asinh(1 / x) + 3 * std::atanh(1 / y)},
           {"asin x + 2acos x + 3atan x + 4tan x",
            std::asin(x) + 2 * std::acos(x) + 3 * std::atan(x) + 4 * std::tan(x)},
           {"asinh x + 2acosh y + 3atanh x", std::asinh(x) + 2 * std::acosh(y) + 3 * std::atanh(x)},
           {"log y + 2log10(y) + 3log2(y) + 4log1p(x)",
            std::log(y) + 2 * std::log10(y) + 3 * std::log2(y) + 4 * std::log1p(x)},
           {"exp2(x) + 2expm1(x)", std::exp2(x) + 2 * std::expm1(x)},
           {"erf x + 2erfc x", std::erf(x) + 2 * std::erfc(x)},
           {"gamma(x) + 2lgamma(x) + 4!", std::tgamma(x) + 2 * std::lgamma(x) + 24},
           {"atan2(y, x)", std::atan2(y, x)},
           {"hypot(x, y, 2)", std::hypot(x, y, 2)},
           {"min(y, 1, x) + max(x, y, 1)", x + y},
           {"clamp(y, 0, 1) + mix(2, 4, y)", 3 + 2 * y},
           {"trunc(-y) + 10floor(-y) + 100ceil(-y) + 1000round(-2.5)", -3232},
           {"fract x", 0.3},
           {"sign x", -1},
           {"Heaviside(x) + 2Heaviside(0) + 4Heaviside(y) + loggamma(1)", 5},
           {"mod(x, 2)", 1.3},
           {"mod(y, -2)", -1.7},
           {"fmod(-y, 2)", -0.3},
           {"sin(30°)", 0.5},
           {"2^3^2", 512},
           {"-2^2", -4},
           {"-7 % 3", 2},
           {"(-8)^(1/3) + (-32)^(2/5) + nthroot(-243, 5) + cbrt(-1)", -2},
           {"0^0", 1},
           {"x^20", std::pow(x, 20)},
           {"re x + im y + arg x", x + half_turn},
           {"r cos(theta)", x}}) {
    EXPECT_NEAR(value_of(text, x, y), expected, 1e-13) << text;
  }
}

TEST(Meaning, NoRewriteWidensTheDomain) {
  for (const char* text :
       {"sqrt(x)^2", "sqrt(x)*sqrt(x)", "y/y", "ln(x)^0", "0*ln(x)", "e^ln(x)", "x^(1/2)", "x^0.1", "y^-1", "ln y",
        "max(1, sqrt x)", "min(sqrt x, 1)", "1^sqrt(x)", "gamma(x)", "mod(1, y)", "1 + 2{x>0}", "{x>0: 1, y>0: 2}"}) {
    EXPECT_TRUE(std::isnan(value_of(text, -1, 0))) << text;
  }
  for (const char* text : {"sqrt(x) < 1", "not sqrt(x) < 1", "sqrt(x) != 1", "not (y < 1 {x>0})"})
    EXPECT_EQ(value_of(text, -1, 0), 0) << text;
}

TEST(Polar, CurvesIncludeNegativeRadiiAndLaterTurns) {
  for (int step = 0; step < 22; ++step) {
    const double theta = 0.1 + 1.7 * step;
    EXPECT_TRUE(passes_through("r = theta", theta, theta));
    EXPECT_FALSE(passes_through("r = theta", -theta, theta));
    EXPECT_TRUE(passes_through("r = cos(2 theta)", std::cos(2 * theta), theta));
    EXPECT_TRUE(passes_through("R = 1 + 2cos(Θ)", 1 + 2 * std::cos(theta), theta));
    EXPECT_TRUE(passes_through("r(θ) = sin(θ/3)", std::sin(theta / 3), theta));
    EXPECT_TRUE(passes_through("r = -2", 2, theta));
  }
}

TEST(Polar, BoundsOnThetaChooseTheTurns) {
  EXPECT_TRUE(passes_through("r = theta {0 < theta < 20pi}", 60, 60));
  EXPECT_TRUE(passes_through("r = theta {-10 < theta < 10}", -9, -9));
  EXPECT_FALSE(passes_through("r = theta {0 < theta < pi}", 4, 4));
  EXPECT_TRUE(passes_through("-pi/4 < theta < pi/4", 1, -0.5));
  EXPECT_TRUE(passes_through("|theta| < 1", 1, -0.5));
  EXPECT_TRUE(passes_through("pi < theta < 3pi/2", 1, 4));
  EXPECT_FALSE(passes_through("theta < 1", 1, -0.5));
}

TEST(Polar, RegionsUseOnlyPositiveRadii) {
  EXPECT_FALSE(passes_through("r < 2", 3, 1));
  EXPECT_FALSE(passes_through("r < 1 + cos(theta)", 3, 1));
  EXPECT_FALSE(passes_through("r = cos(2theta) or r < 0.1", 3, 1));
  EXPECT_TRUE(passes_through("r < 2 and y > x", 1, 2));
}

// Random text in mixed notations, with brackets only where precedence needs them, and its value.
class RandomFormula {
 public:
  struct Term {
    std::string text;
    double value;
    int binding;  // 0 for a sum, 1 a product, 2 a sign, 3 a power, 4 an atom.
  };

  static constexpr double x = 0.625, y = -1.375;

  Term term(int depth) {
    if (depth == 0)
      return pick<Term>({{"x", x, 4}, {"Y", y, 4}, {"3", 3, 4}, {".25", 0.25, 4}, {"π", half_turn, 4}, {"k", 1, 4}});
    const Term a = term(depth - 1), b = term(int(random_() % depth));
    switch (random_() % 10) {
      case 0: return {a.text + " + " + within(b, 1), a.value + b.value, 0};
      case 1: return {a.text + pick<const char*>({"-", " − "}) + within(b, 1), a.value - b.value, 0};
      case 2:
        return {within(a, 1) + pick<const char*>({"*", " .* ", "·", "\\cdot "}) + within(b, 2), a.value * b.value, 1};
      case 3: return {within(a, 1) + "(" + b.text + ")", a.value * b.value, 1};
      case 4: return {"\\frac{" + a.text + "}{9+" + within(b, 4) + "^2}", a.value / (9 + b.value * b.value), 4};
      case 5: return {"-" + within(a, 2), -a.value, 2};
      case 6: return {within(a, 4) + pick<const char*>({"^3", "**3", "³", "^{3}"}), a.value * a.value * a.value, 3};
      case 7: return {pick<std::string>({"atan(", "np.arctan(", "ATAN("}) + a.text + ")", std::atan(a.value), 4};
      case 8: return {"\\left|" + a.text + "\\right|", std::abs(a.value), 4};
      default: return {"(" + a.text + " > 0.1234 ? " + b.text + " : 2)", a.value > 0.1234 ? b.value : 2, 4};
    }
  }

 private:
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_() % choices.size()];
  }
  static std::string within(const Term& inner, int binding) {
    return inner.binding < binding ? "(" + inner.text + ")" : inner.text;
  }

  std::mt19937 random_{7};
};

TEST(Meaning, OfRandomFormulasAndTheirDescriptions) {
  RandomFormula random;
  for (int trial = 0; trial < 1500; ++trial) {
    const auto [text, expected, binding] = random.term(1 + trial % 5);
    const Formula formula = parse_formula(text, Dialect::field);
    const double value = value_of(formula, RandomFormula::x, RandomFormula::y);
    ASSERT_NEAR(value, expected, 1e-9 * (1 + std::abs(expected))) << text;
    ASSERT_EQ(value_of(describe(formula), RandomFormula::x, RandomFormula::y), value) << text;
    ASSERT_EQ(broken_invariant(text, Dialect::field), "");
  }
}

}  // namespace
}  // namespace fieldscope
