// Every interval operation, run by each back end, against MPFR.
#include <algorithm>
#include <array>
#include <random>
#include <regex>

#include "core/plot/pixel/truth.h"
#include "reference.h"
#include "support/backend_test.h"
#include "trials.h"

namespace fieldscope {
namespace {

FS_BACKEND_SUITE(Enclosures);

constexpr int forks = 3, combinations = 1 << forks;
// Each box is tried with every combination of sides, and then with none.
constexpr int trials_per_box = combinations + 1;

BigFloat big(double value) { return {value, reference_bits}; }

// Mostly near the places where something happens: zero, one, whole numbers, quarter turns, overflow and underflow.
template <class Real>
Enclosure<Real> random_operand(std::mt19937& random) {
  const auto whole = [&](int most) { return std::uniform_int_distribution(-most, most)(random); };
  const auto share = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
  const int widest = std::numeric_limits<Real>::max_exponent - 4;
  const std::array middles{0.0,
                           1.0 * whole(1),
                           whole(12) / 2.0,
                           whole(9) * half_turn / 2,
                           share(),
                           8 * share(),
                           std::ldexp(share(), whole(12)),
                           std::ldexp(share(), whole(widest))};
  const auto mid = Real(middles.at(random() % middles.size()));
  const std::array sizes{0.0, 1.0, std::ldexp(1.0, whole(6) - 6), std::ldexp(std::abs(double{mid}), whole(26) - 26)};
  const double size = sizes.at(random() % sizes.size());
  const auto part = [&] { return Real(random() % 3 == 0 ? whole(1) * size / 2 : share() * size); };
  Enclosure<Real> operand{{}, mid, part(), part(), random() % 2 == 0 ? 0 : std::abs(part()) / 16, 0};
  const Real reach = add_up(add_up(std::abs(operand.du), std::abs(operand.dv)), operand.slack);
  operand.range = {add_down(mid, -reach), add_up(mid, reach)};
  return operand;
}

template <class Real>
BigFloat plane_at(const Enclosure<Real>& a, double u, double v) {
  return big(a.mid) + big(a.du) * u + big(a.dv) * v;
}

template <class Real>
bool encloses(const Enclosure<Real>& a, const BigFloat& value, double u, double v) {
  if (a.has(Doubt::nowhere) || value < big(a.range.lo) || big(a.range.hi) < value) return false;
  const BigFloat excess = value - plane_at(a, u, v);
  return std::isinf(a.slack) || (mpfr_cmp_d(excess.get(), a.slack) <= 0 && mpfr_cmp_d(excess.get(), -a.slack) >= 0);
}

template <class Real>
void check_against_mpfr(Backend& backend, const char* text, double least_x) {
  constexpr int boxes = 600, points = 5;
  const Formula formula = parse_formula(text, Dialect::field);
  std::mt19937 random(2024);
  std::vector<Trial<Real>> trials;
  for (int box = 0; box < boxes; ++box) {
    const Enclosure<Real> x = random_operand<Real>(random), y = random_operand<Real>(random);
    for (u8 choices = 0; choices < combinations; ++choices) trials.push_back({x, y, {}, {forks, 0, choices}});
    trials.push_back({x, y, {}, {}});
  }
  trials = run_trials(backend, formula, trials);

  int bounded = 0;
  const auto place = [&] { return std::clamp(std::uniform_int_distribution(-16, 16)(random) / 8.0, -1.0, 1.0); };
  for (int box = 0; box < boxes; ++box) {
    const auto sides = std::span(trials).subspan(size_t{trials_per_box} * box, combinations);
    const Trial<Real>& whole = trials[trials_per_box * box + combinations];
    bounded += whole.result.tilt() > 0 || whole.result.range.width() == 0 ? 1 : 0;
    for (int point = 0; point < points; ++point) {
      const double u = place(), v = place();
      const BigFloat x = plane_at(whole.x, u, v) + big(whole.x.slack) * place();
      const BigFloat y = plane_at(whole.y, u, v) + big(whole.y.slack) * place();
      mpfr_clear_flags();
      const BigFloat value = reference_value(formula.graph, formula.root, x, y);
      if (mpfr_overflow_p() || mpfr_underflow_p() || std::abs(x.to_double()) < least_x) continue;
      const auto holds = [&](const Trial<Real>& trial) { return encloses(trial.result, value, u, v); };
      const bool is_right = mpfr_nan_p(value.get()) ? whole.result.has(Doubt::partial)
                                                    : holds(whole) && std::ranges::any_of(sides, holds);
      ASSERT_TRUE(is_right) << text << " at " << x.to_double() << ", " << y.to_double() << " is " << value.to_double()
                            << "; box " << box << " gave " << whole.result.range.lo << " to " << whole.result.range.hi;
    }
  }
  EXPECT_GT(bounded, boxes / 20) << text << ": enclosing everything would pass the rest of this test";
}

void check_all(Backend& backend, bool in_floats, std::initializer_list<const char*> formulas, double least_x = 0) {
  for (const char* text : formulas)
    in_floats ? check_against_mpfr<float>(backend, text, least_x) : check_against_mpfr<double>(backend, text, least_x);
}

TEST_P(Enclosures, ArithmeticEnclosesMpfr) {
  check_all(backend(), options().avoid_fp64,
            {"-x",      "x+y",    "x-y",      "x*y",      "x/y",        "x^2",         "x^3",
             "x^8",     "x^-1",   "x^-4",     "x^(2/3)",  "x^(3/5)",    "x^(-3/4)",    "sqrt(x)",
             "cbrt(x)", "abs(x)", "min(x,y)", "max(x,y)", "hypot(x,y)", "0.1*x+pi*y-e"});
}

TEST_P(Enclosures, SmoothFunctionsEncloseMpfr) {
  check_all(backend(), options().avoid_fp64,
            {"exp(x)", "ln(x)", "sin(x)", "cos(x)", "asin(x)", "acos(x)", "atan(x)", "sinh(x)", "cosh(x)", "tanh(x)",
             "asinh(x)", "acosh(x)", "atanh(x)", "erf(x)", "erfc(x)", "expm1(x)", "log1p(x)"});
}

TEST_P(Enclosures, FunctionsThatJumpEncloseMpfr) {
  check_all(backend(), options().avoid_fp64,
            {"tan(x)", "gamma(x)", "lgamma(x)", "sign(x)", "floor(x)", "ceil(x)", "round(x)", "mod(x,y)", "atan2(y,x)",
             "x^y", "x^x", "if(x<y, x, 2*y)", "if(x>=0 and y!=1, sqrt(x), y)", "floor(x)*y/floor(x+y)"});
}

TEST_P(Enclosures, BesselJEnclosesMpfr) {
  check_all(backend(), options().avoid_fp64,
            {"besselj(0,x)", "besselj(-3,x)", "besselj(25,x)", "besselj(0.3,x)", "besselj(-1.5,x)", "besselj(y,x)"});
}

TEST_P(Enclosures, BesselYEnclosesMpfr) {
  check_all(backend(), options().avoid_fp64, {"bessely(0,x)", "bessely(7,x)", "bessely(y,x)"});
}

TEST_P(Enclosures, ZetaAndLambertEncloseMpfr) {
  check_all(backend(), options().avoid_fp64, {"zeta(x)", "lambertw(x)", "lambertw(x/8,-1)"});
}

TEST_P(Enclosures, SincAndGammasKinEncloseMpfr) {
  check_all(
      backend(), options().avoid_fp64,
      {"sinc(x)", "sinc''(x)", "digamma(x)", "polygamma(1,x)", "binomial(x,3)", "binomial(5,x)", "binomial(x,y)"});
}

TEST_P(Enclosures, RewrittenSingularitiesEncloseMpfr) {
  constexpr double least_x = 1e-20;  // Nearer to zero, cancellation takes all of the reference's digits.
  check_all(backend(), options().avoid_fp64,
            {"sin(x)/x",
             "(1-cos(x))/x^2",
             "(x^2-1)/(x-1)",
             "sin(x)/x^3",
             "(x^2-y^2)/(x-y)",
             "ln(x)/(x-1)",
             "x^3/tan(x)",
             "(sqrt(x)-2)/(x-4)",
             "abs(x)/x",
             "x*ln(x)",
             "-x^2*log2(abs(x))",
             "x*ln(abs(x))",
             "1/x-1/x^2",
             "y-1/x+1/sin(x)",
             "atan(x)*asinh(x)/(erf(x)*tanh(x))",
             "(2^x-1)/sinh(x)",
             "asin(x)/atanh(x)",
             "sin(3x)/sin(x)",
             "tan(x)+1/cos(x)",
             "tan(x)*cos(x)",
             "sin(x)/abs(x)",
             "(x+sqrt(y)*abs(x))/x",
             "(1+x)^(1/x)",
             "x*ln(2-1/x)",
             "1/x-ln(x)",
             "-(1+x)*-(x-y)",
             "0.1*ln(exp(x))+sqrt(y^2)",
             "sqrt(x)*ln(x)",
             "cbrt(x)*ln(x)",
             "sin(x)/cbrt(x)",
             "x/sqrt(abs(x))",
             "(x+2)/(x^2+3x+2)",
             "(x^2-2)/(x^4-4)",
             "(exp(x)-1)/x",
             "expm1(x)/log1p(x)",
             "(x-sin(x))/x^3",
             "gamma(x+1)/(pi*gamma(x))",
             "y*gamma(x-2)/(pi*gamma(x))",
             "gamma(x)/gamma(x+0.5)",
             "exp(x)/(1+exp(x))",
             "ln(gamma(x))",
             "ln(cosh(x))",
             "ln(2+exp(x))"},
            least_x);
}

// Huge and tiny, and beside each place where some function has a zero, a pole or the end of its domain.
template <class Real>
std::vector<Real> awkward_numbers() {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> numbers;
  for (int exponent = Limits::min_exponent + Limits::digits; exponent < Limits::max_exponent - 4;
       exponent += 1 + std::abs(exponent) / 4)
    numbers.push_back(std::ldexp(Real(1.37), exponent));
  for (const double place : {1.0, 2.0, 3.0, 20.0, half_turn / 2, half_turn, 1000 * half_turn}) {
    for (int bits = 3; bits < Limits::digits; bits += 4) {
      for (const double side : {-1, 1}) numbers.push_back(Real(place * (1 + std::ldexp(side, -bits))));
    }
  }
  for (const Real number : std::vector(numbers)) numbers.push_back(-number);
  return numbers;
}

// At a point, an enclosure must be about as narrow as rounding allows. Its width is measured against the value, or
// against `least_scale` if that is larger.
template <class Real>
void check_accuracy(Backend& backend, const char* text, double roundings, double least_scale = 0) {
  using Limits = std::numeric_limits<Real>;
  const Formula formula = parse_formula(text, Dialect::field);
  std::vector<Trial<Real>> trials;
  for (const Real x : awkward_numbers<Real>()) {
    for (const Real y : {Real(0.75), -x / 4}) trials.push_back({exactly(x), exactly(y)});
  }
  int checked = 0;
  for (const Trial<Real>& trial : run_trials(backend, formula, trials)) {
    mpfr_clear_flags();
    const BigFloat value = reference_value(formula.graph, formula.root, big(trial.x.mid), big(trial.y.mid));
    const double size = std::abs(value.to_double());
    if (mpfr_overflow_p() || mpfr_underflow_p() || !(size < Limits::max() / 4)) continue;
    ++checked;
    const double allowed = roundings * (Limits::epsilon() * std::max(size, least_scale) + Limits::min());
    ASSERT_TRUE(encloses(trial.result, value, 0, 0) && !trial.result.has(Doubt::partial) &&
                trial.result.range.width() <= allowed)
        << text << " at " << testing::PrintToString(std::pair(trial.x.mid, trial.y.mid)) << " is " << value.to_double()
        << " within " << trial.result.range.width() << ", flags " << trial.result.flags;
  }
  EXPECT_GT(checked, 40) << text;
}

TEST_P(Enclosures, EveryFunctionIsAccurateOverItsWholeRange) {
  const auto check = options().avoid_fp64 ? check_accuracy<float> : check_accuracy<double>;
  for (const char* text :
       {"sqrt(x)",  "exp(x)",   "expm1(x)", "ln(x)",   "log1p(x)", "log10(x)",   "sin(x)",     "cos(x)",  "tan(x)",
        "sec(x)",   "cot(x)",   "asin(x)",  "acos(x)", "atan(x)",  "sinh(x)",    "cosh(x)",    "tanh(x)", "coth(x)",
        "asinh(x)", "acosh(x)", "atanh(x)", "erf(x)",  "erfc(x)",  "hypot(x,y)", "atan2(y,x)", "x^3"})
    check(backend(), text, 64, 0);
  check(backend(), "gamma(x)", 512, 0);
  // These are differences beside their zeros.
  for (const char* text : {"lgamma(x)", "ln(cosh(x))", "mod(x,y)"})
    check(backend(), text, text[0] == 'm' ? 1 << 18 : 512, 1);
  // A power magnifies a rounding by its own logarithm.
  for (const char* text : {"cbrt(x)", "x^(3/5)", "abs(x)^0.7", "2^x"}) check(backend(), text, 1 << 14, 0);
}

constexpr std::array any_forms{"(A+B)",  "(A-B)",  "(A*B)",  "(A/B)",  "(A/B)",    "(A/B)",    "(-A)",
                               "(A^2)",  "(A^3)",  "(A^B)",  "abs(A)", "sqrt(A)",  "cbrt(A)",  "ln(A)",
                               "exp(A)", "sin(A)", "cos(A)", "tan(A)", "floor(A)", "min(A,B)", "max(A,B)"};

// Few leaves, so that parts often repeat and share zeros, which is what rewrites look for.
std::string random_expression(std::mt19937& random, int depth, std::span<const char* const> forms = any_forms) {
  constexpr std::array leaves{"x", "x", "x", "y", "y", "1", "2", "(x-1)", "0.5", "pi"};
  if (depth == 0 || random() % 5 == 0) return leaves.at(random() % leaves.size());
  std::string text;
  for (const char letter : std::string_view(forms[random() % forms.size()])) {
    text += letter == 'A' || letter == 'B' ? random_expression(random, depth - 1, forms) : std::string(1, letter);
  }
  return text;
}

TEST_P(Enclosures, RandomRelationsAreNeverDecidedWrongly) {
  constexpr int relations = 400, boxes = 24;
  std::mt19937 random(options().avoid_fp64 ? 1 : 2);
  const auto share = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
  int decided = 0;
  for (int relation = 0; relation < relations; ++relation) {
    std::string text = random_expression(random, 3);
    text += std::array{"<", "<=", "=", ">"}.at(relation % 4);
    text += random_expression(random, relation % 3);
    Formula formula = parse_formula(text, Dialect::relation);
    std::vector<Trial<double>> trials;
    for (int box = 0; box < boxes; ++box) {
      const double size = std::ldexp(1.0, -box / 3);
      const double x = std::round(4 * share()) / 2 + size * std::round(2 * share()), y = std::round(64 * share()) / 16;
      trials.push_back({{{x - size, x + size}, x, size, 0, 0, 0}, {{y - size, y + size}, y, 0, size, 0, 0}});
    }
    trials = run_trials(backend(), formula, trials);

    const Node comparison = formula.graph[formula.root];
    const NodeId difference = formula.graph.add(Op::subtract, comparison.a, comparison.b);
    for (const Trial<double>& trial : trials) {
      if (!trial.result.has(Truth::everywhere | Truth::nowhere)) continue;
      const double u = share(), v = share();
      mpfr_clear_flags();
      const double gap =
          reference_value(formula.graph, difference, plane_at(trial.x, u, v), plane_at(trial.y, u, v)).to_double();
      // The reference rounds too, so it cannot tell which side of zero an identity is on.
      if (mpfr_overflow_p() || mpfr_underflow_p() || std::abs(gap) < 1e-40) continue;
      ++decided;
      ASSERT_EQ(trial.result.has(Truth::everywhere), comparison.op != Op::equal && gap < 0)
          << text << " near " << trial.x.mid << ", " << trial.y.mid << " differs by " << gap;
    }
  }
  EXPECT_GT(decided, relations * boxes / 2);
}

// The reference is exact here, so it knows where the two sides are equal, as they often are over whole areas.
TEST_P(Enclosures, PiecewiseRelationsAreDecidedRightlyWhereTheirSidesAreEqual) {
  constexpr std::array forms{"(A+B)",    "(A-B)",    "(-A)",     "(A*B)",   "abs(A)",      "abs(A)",      "min(A,B)",
                             "max(A,B)", "floor(A)", "mod(A,2)", "sign(A)", "if(A<1,B,x)", "if(A>=0,x,B)"};
  constexpr int relations = 500;
  std::mt19937 random(options().avoid_fp64 ? 3 : 4);
  const auto side = [&](int depth) {
    return std::regex_replace(random_expression(random, depth, forms), std::regex("pi"), "3");
  };
  int ties = 0, decided_ties = 0;
  for (int relation = 0; relation < relations; ++relation) {
    std::string text = side(2);
    text += std::array{"<", "<=", "=", "!="}.at(relation % 4);
    text += side(relation % 3);
    Formula formula = parse_formula(text, Dialect::relation);
    std::vector<Trial<double>> trials;
    for (int box = 0; box < 32; ++box) {
      // Half of them lie on joints and jumps, and half beside them.
      const auto place = [&](double off) {
        return static_cast<double>(random() % 13) / 2 - 3 + (box % 2 == 0 ? 0 : off);
      };
      const double x = place(45.0 / 256), y = place(29.0 / 256), size = box % 4 == 0 ? 0 : 0x1p-12;
      trials.push_back({{{x - size, x + size}, x, size, 0, 0, 0}, {{y - size, y + size}, y, 0, size, 0, 0}});
    }
    trials = run_trials(backend(), formula, trials);
    const NodeId are_equal = formula.graph.add(Op::equal, formula.graph[formula.root].a, formula.graph[formula.root].b);
    for (size_t box = 0; box < trials.size(); ++box) {
      const Trial<double>& trial = trials[box];
      const auto holds = [&](NodeId truth) {
        return reference_value(formula.graph, truth, big(trial.x.mid), big(trial.y.mid)).to_double() != 0;
      };
      ASSERT_FALSE(trial.result.has(holds(formula.root) ? Truth::nowhere : Truth::everywhere))
          << text << " at " << trial.x.mid << ", " << trial.y.mid;
      if (box % 2 == 0 || !holds(are_equal)) continue;
      ++ties;
      decided_ties += trial.result.has(Truth::nowhere | Truth::everywhere) ? 1 : 0;
    }
  }
  EXPECT_GT(ties, relations);
  EXPECT_GT(decided_ties, ties * 0.9);
}

TEST_P(Enclosures, OnlyWhatMayJumpIsDoubted) {
  struct Case {
    const char* text;
    Interval<double> x, y;
    u32 doubts;
  };
  for (const Case& given : std::initializer_list<Case>{{"floor(x)", {0.5, 1.5}, {}, Doubt::broken},
                                                       {"floor(x)", {1, 1.5}, {}, 0},
                                                       {"ceil(x)", {1, 1.5}, {}, Doubt::broken},
                                                       {"round(x)", {0.4, 0.5}, {}, Doubt::broken},
                                                       {"sign(x)", {0, 1}, {}, Doubt::broken},
                                                       {"mod(x,2)", {1, 3}, {}, Doubt::broken},
                                                       {"atan2(y,x)", {-2, -1}, {-0.5, 0}, Doubt::broken},
                                                       {"atan2(y,x)", {-2, -1}, {0, 0.5}, 0},
                                                       {"if(x<0,1,2)", {-1, 1}, {}, Doubt::broken},
                                                       {"1/x", {0, 1}, {}, Doubt::partial},
                                                       {"tan(x)", {1, 2}, {}, Doubt::partial | Doubt::broken},
                                                       {"sqrt(x)", {0, 1}, {}, 0},
                                                       {"ln(x)", {-1, 0}, {}, Doubt::all}}) {
    const auto trials =
        run_trials<double>(backend(), parse_formula(given.text, Dialect::field), {{flat(given.x), flat(given.y)}});
    EXPECT_EQ(trials.front().result.flags & Doubt::all, given.doubts) << given.text;
  }
}

}  // namespace
}  // namespace fieldscope
