// Sums, products and integrals in plots, against closed forms and plain loops.
#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <random>

#include "core/base/error.h"
#include "core/formula/formula.h"
#include "core/plot/tables/tabulate.h"
#include "support/backend_test.h"

namespace fieldscope::loop_test {
namespace {

FS_BACKEND_SUITE(PlottedLoops);

using Function = std::function<long double(long double)>;

struct KnownLoop {
  const char* text;
  Function exact;  // NaN where it is undefined.
  bool is_provable = true;
  int most_stray = 3;  // Undecided pixels away from the graph.
};

Function sum_of(int from, int to, const std::function<long double(long double k, long double x)>& term) {
  return [=](long double x) {
    long double total = 0;
    for (int k = from; k <= to; ++k) total += term(k, x);
    return total;
  };
}

long double sine_integral(long double x) {
  return sum_of(0, 30, [](long double k, long double t) {
    return std::pow(-1.0L, k) * std::pow(t, 2 * k + 1) / (2 * k + 1) / std::tgamma(2 * k + 2);
  })(x);
}

const long double pi = std::acos(-1.0L);

const KnownLoop smooth_loops[] = {
    {"sum(k, 1, 200, sin(k x)/k)", sum_of(1, 200, [](auto k, auto x) { return std::sin(k * x) / k; })},
    {"sum(k, 0, 100, (-1)^k x^(2k)/(2k)!)", [](auto x) { return std::cos(x); }},
    {"sum(k, -3, 3, exp(-4(x - k)^2) cos(k x^2))",
     sum_of(-3, 3, [](auto k, auto x) { return std::exp(-4 * (x - k) * (x - k)) * std::cos(k * x * x); })},
    {"sum(k, 1, 5, ln(k + x^2)/sqrt(k + cosh x) - tanh(x/k)^3 + (x + 9)^(k/7 - 1))",
     sum_of(1, 5,
            [](auto k, auto x) {
              return std::log(k + x * x) / std::sqrt(k + std::cosh(x)) - std::pow(std::tanh(x / k), 3) +
                     std::pow(x + 9, k / 7 - 1);
            })},
    {"product(k, 1, 40, cos(x/2^k))", [](auto x) { return std::sin(x) / x; }},
    {"sum(k, 1, 4, integral(t, -pi, pi, sign(t) sin(k t)) sin(k x))/4",
     [](auto x) { return std::sin(x) + std::sin(3 * x) / 3; }},
    {"integral(t, 0, x, sin(t)/t)", sine_integral},
    {"integral(t, x, 0.1, |t|)", [](auto x) { return (0.01L - x * std::abs(x)) / 2; }},
    {"integral(t, 0, x, floor(t))", [](auto x) { return std::floor(x) * (x - (std::floor(x) + 1) / 2); }},
    {"integral(t, x - 1, x + 1, {t < 0: 0, cos(9t)})",
     [](auto x) { return (std::sin(9 * std::max(x + 1, 0.0L)) - std::sin(9 * std::max(x - 1, 0.0L))) / 9; }},
    {"integral(t, 0, x, exp(-12t))", [](auto x) { return -std::expm1(-12 * x) / 12; }}};

const KnownLoop awkward_loops[] = {
    {"sum(k, -1, 1, 1/(x - k))/3", sum_of(-1, 1, [](auto k, auto x) { return 1 / (x - k) / 3; })},
    {"sum(k, 1, x, 1/k)", [](auto x) { return sum_of(1, int(std::round(x)), [](auto k, auto) { return 1 / k; })(x); }},
    {"sum(j, 1, 3, sum(k, 1, j, cos(k x)))/3",
     [](auto x) { return (3 * std::cos(x) + 2 * std::cos(2 * x) + std::cos(3 * x)) / 3; }},
    {"integral(t, 1, x, 1/t)", [](auto x) { return std::log(x); }},
    {"integral(t, 0, x, 1/cbrt(t))", [](auto x) { return 1.5L * std::cbrt(x * x); }},
    {"integral(t, x, 0, tan t)", [](auto x) { return std::abs(x) < pi / 2 ? std::log(std::cos(x)) : std::nanl(""); }},
    {"integral(t, -1, x, sqrt(1 - t^2))",
     [](auto x) { return (x * std::sqrt(1 - x * x) + std::asin(x) + pi / 2) / 2; }},
    {"integral(t, -1, 1, {|x - t| < 1: 1, 0})", [](auto x) { return std::max(2 - std::abs(x), 0.0L); }, false},
    {"sum(k, 0, 30, cos(3^k x)/2^k)",
     sum_of(0, 30, [](auto k, auto x) { return std::cos(std::pow(3, k) * x) / std::exp2(k); }), false},
    {"integral(t, 0, 1, 40 cos(20x t))", [](auto x) { return 2 * std::sin(20 * x) / x; }},
    {"integral(t, 90x, inf, exp(-(t - 100)^2))", [](auto x) { return std::sqrt(pi) / 2 * std::erfc(90 * x - 100); }},
    // No limit is taken through a corner inside a loop, so the column of this 0/0 stays undecided.
    {"x sum(k, 1, 2, |k x|)/x/3", [](auto x) { return std::abs(x); }, false, 40},
    {"integral(t, 0, x, erf t)", [](auto x) { return x * std::erf(x) + std::expm1(-x * x) / std::sqrt(pi); }},
    {"integral(t, 0, x, 1/sqrt(t))", [](auto x) { return 2 * std::sqrt(x); }},
    {"integral(t, 0, pi, cos(3x sin t))/pi", [](auto x) { return std::cyl_bessel_jl(0, std::abs(3 * x)); }},
    {"\\int_{-\\infty}^{x} e^{-t^2} dt", [](auto x) { return std::sqrt(pi) / 2 * std::erfc(-x); }},
    {"d/dx product(k, -1, 1, x - k)", [](auto x) { return 3 * x * x - 1; }},
    {"d/dx integral(t, 0, x^2, cos(t + x))", [](auto x) { return (2 * x + 1) * std::cos(x * x + x) - std::cos(x); }}};

constexpr Size picture{48, 40};
constexpr long double left = -3.05L, bottom = -2.53L, pixel = 0.127L;

Scene graph_of(const std::string& formula) {
  const auto edge = [](long double place) { return Decimal::from_double(static_cast<double>(place)); };
  return {.layers = {{PlotLayer{formula}}},
          .view = view_from_bounds(edge(left), edge(left + pixel * picture.width), edge(bottom),
                                   edge(bottom + pixel * picture.height))};
}

// Every sample of the function is in a marked pixel, and every marked pixel is at least beside one.
void expect_graph(const std::vector<double>& values, const KnownLoop& known) {
  constexpr int samples = 400;
  std::vector<bool> is_near(values.size());
  for (int column = 0; column < picture.width; ++column) {
    for (int sample = 0; sample < samples; ++sample) {
      const long double y = known.exact(left + pixel * (column + (sample + 0.5L) / samples));
      if (!(y > bottom && y < bottom + pixel * picture.height)) continue;
      const int row = picture.height - 1 - static_cast<int>((y - bottom) / pixel);
      ASSERT_NE(values[row * picture.width + column], 0) << known.text << " at " << column << ", " << row;
      for (const int beside : {std::max(row - 1, 0), row, std::min(row + 1, picture.height - 1)})
        is_near[beside * picture.width + column] = true;
    }
  }
  int stray = 0;
  for (size_t at = 0; at < values.size(); ++at) {
    ASSERT_TRUE(is_near[at] || values[at] != 1) << known.text << " at " << at;
    stray += !is_near[at] && values[at] != 0 ? 1 : 0;
  }
  EXPECT_LE(stray, known.most_stray) << known.text;
  EXPECT_TRUE(!known.is_provable || std::ranges::count(values, 0.5) <= std::ranges::count(values, 1) / 8) << known.text;
}

TEST_P(PlottedLoops, ThoseOfOneVariableAreInTheRightPixels) {
  for (const KnownLoop& known : smooth_loops) {
    const Scene scene = graph_of(std::string("y = ") + known.text);
    expect_graph(render_values(scene, picture), known);
  }
}

TEST_P(PlottedLoops, SoAreThoseWithPolesJumpsOrNoEnd) {
  for (const KnownLoop& known : awkward_loops)
    expect_graph(render_values(graph_of(std::string("y = ") + known.text), picture), known);
}

TEST_P(PlottedLoops, ASumOfBothVariablesIsItsTermsWrittenOutHoweverItIsSliced) {
  RenderOptions sliced = options();
  sliced.launch_budget_ms = 0.01;
  const std::vector<double> written =
      render_values(graph_of("1/hypot(x+1,y) + 1/hypot(x,y) + 1/hypot(x-1,y) < 2.2"), picture);
  EXPECT_EQ(render_values(graph_of("sum(k, -1, 1, 1/hypot(x - k, y)) < 2.2"), picture, sliced), written);
}

TEST_P(PlottedLoops, TheirBoundsFollowSlidersUpToTheLimit) {
  Renderer renderer(backend());
  Scene scene = graph_of("y = sum(k, 1, n, x/k/(k + 1))");
  for (const int terms : {0, 3, 100'000}) {
    scene.parameters = {{"n", Decimal::from_double(terms)}};
    expect_graph(render_values(scene, picture), {"a slider", [&](auto x) { return x * terms / (terms + 1); }});
  }
  scene.parameters = {{"n", Decimal::parse("100001")}};
  EXPECT_THAT([&] { render_values(scene, picture); },
              testing::ThrowsMessage<BadInput>(testing::HasSubstr("100000 terms")));
  scene = graph_of("y = sum(j, 1, 400, sum(k, 1, 400, sin(j k x)))");
  EXPECT_THROW(render_values(scene, picture), BadInput);
}

TEST(LoopTables, EncloseTheirFunctionsTightlyOverAnySpan) {
  std::mt19937 random(16);
  const auto share = [&] { return std::uniform_real_distribution(0.0, 1.0)(random); };
  for (const KnownLoop& known : smooth_loops) {
    const Formula formula = parse_formula(known.text, Dialect::field);
    const TabledRelation relation = with_tables(formula.graph, formula.root).value_or(TabledRelation());
    std::atomic<double> progress = 0;
    const std::vector<TableData> data =
        tabulate(relation, {{}, flat<double>({-3, 3}), exactly(0.0), 1e-3}, progress, {});
    ASSERT_EQ(data.size(), 1) << known.text;
    const FunctionTable table{data[0].knots.data(), data[0].pieces.data(), data[0].strays.data(),
                              int(data[0].pieces.size()), data[0].ends};
    const Graph& graph = relation.graph;
    for (int trial = 0; trial < 300; ++trial) {
      const double half = std::pow(1e-7, share()), middle = 4 * share() - 2;
      EvaluationState state{};
      const auto leaf = [&](const Node& node) {
        if (node.op == Op::constant) return exactly(graph.constants()[node.integer].to_double());
        return settled<double>({{middle - half, middle + half}, middle, half, 0, 0});
      };
      const auto box = evaluate_nodes(EnclosureArithmetic<double>{state, &table}, graph, {&relation.root, 1}, leaf)[0];
      for (const long double u : {-1.0, 2 * share() - 1, 1.0}) {
        const long double value = known.exact(middle + half * u * (1 - 1e-8L));
        ASSERT_TRUE(value >= box.range.lo && value <= box.range.hi) << known.text << " at " << middle << " +- " << half;
        ASSERT_LE(std::abs(value - box.mid - box.du * u), box.slack + 1e-8 * box.tilt())
            << known.text << " at " << middle;
        ASSERT_TRUE(half > 1e-6 || box.slack < 2e-5 + 1e-9 * std::abs(value)) << known.text << " at " << middle;
      }
    }
  }
}

Enclosure<double> enclosed_value(const char* text) {
  const Formula formula = parse_formula(text, Dialect::field);
  Graph graph = formula.graph;
  const Encloser encloser(graph, {}, {formula.root});
  Encloser::Memory memory = encloser.prepare(graph, {});
  Enclosure<double> value{};
  encloser(memory, {}, {&value, 1});
  return value;
}

TEST(Integrals, TheirErrorBoundsHoldAndAreSmall) {
  for (const auto& [text, exact, doubt] : std::initializer_list<std::tuple<const char*, long double, double>>{
           {"integral(t, 0, pi, sin t)", 2, 1e-12},
           {"integral(t, 3, -1, t^2)", -28 / 3.0L, 1e-11},
           {"integral(t, 0, 100, cos(7t))", std::sin(700.0L) / 7, 1e-8},
           {"integral(t, -1, 1, 1/sqrt(1 - t^2))", pi, 1e-8},
           {"integral(t, 0, 1, ln(t) + ln(1 - t))", -2, 1e-9},
           {"integral(t, 0, 1, t^-0.8)", 5, 1e-9},
           {"integral(t, -1, 1, sin(t)/t)", 2 * sine_integral(1), 1e-11},
           {"integral(t, 0, 7.3, floor t)", 23.1L, 1e-8},
           {"\\int_{-\\infty}^{\\infty} e^{-t^2} dt", std::sqrt(pi), 1e-11},
           {"\\int_{\\infty}^{1} t^{-2} dt", -1, 1e-11},
           {"integral(t, -inf, inf, exp(-(t - 170)^2/98))", std::sqrt(98 * pi), 1e-9},
           {"integral(t, -inf, inf, exp(-(t + 100)^2))", std::sqrt(pi), 1e-9},
           {"integral(s, 0, 1, integral(t, 0, s, s t))", 0.125L, 1e-11},
           {"integral(t, 2, 2, 1/(t - 2))", 0, 1e-300}}) {
    const Enclosure<double> value = enclosed_value(text);
    EXPECT_FALSE(value.has(Doubt::partial)) << text;
    EXPECT_TRUE(value.range.lo <= exact && exact <= value.range.hi) << text << " gave " << value.mid - exact;
    EXPECT_LE(value.range.width(), doubt) << text;
  }
}

TEST(Integrals, ThoseThatDivergeHaveNoValue) {
  for (const char* text : {"integral(t, -1, 1, 1/t)", "integral(t, 0, 1, 1/t)", "integral(t, 0, 1, 1/(1 - t))",
                           "integral(t, 0, 3, 1/(t - 1)^2)", "integral(t, 0, 2, tan t)", "integral(t, -1, 1, sqrt t)",
                           "\\int_{1}^{\\infty} 1/t dt", "\\int_{0}^{\\infty} \\sin(t) dt"}) {
    const Enclosure<double> value = enclosed_value(text);
    EXPECT_TRUE(value.has(Doubt::nowhere) || std::isinf(value.slack)) << text << " gave " << value.mid;
  }
}

}  // namespace
}  // namespace fieldscope::loop_test
