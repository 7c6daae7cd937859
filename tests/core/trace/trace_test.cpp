// What is read off curves and formulas, against closed forms and tables.
#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "core/layers/shared_definitions.h"
#include "core/math/big_float.h"
#include "core/trace/digits.h"
#include "core/trace/layer_value.h"
#include "core/trace/marks.h"
#include "core/trace/tracing.h"

namespace fieldscope {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// A pixel is 0.01 across, and the picture reaches 5 from the origin.
constexpr Size chart_size{1000, 1000};

Scene scene_of(const std::vector<std::string>& formulas, const char* center = "0", const char* span = "10") {
  Scene scene{.view = {.center = DecimalComplex::parse(center), .span = Decimal::parse(span)}};
  for (const std::string& formula : formulas) scene.layers.push_back({PlotLayer{formula}});
  share_definitions(scene);
  return scene;
}

std::vector<std::string> marked(const Scene& scene, std::initializer_list<MarkKind> kinds) {
  std::vector<std::string> found;
  for (const Mark& mark : marks_of(scene, 0, chart_size).points) {
    if (std::ranges::find_first_of(mark.kinds, kinds) != mark.kinds.end()) found.push_back(mark.coordinates);
  }
  return found;
}

auto roots(const std::string& formula) { return marked(scene_of({formula}), {MarkKind::root}); }
auto maxima(const std::string& formula) { return marked(scene_of({formula}), {MarkKind::maximum}); }
auto minima(const std::string& formula) { return marked(scene_of({formula}), {MarkKind::minimum}); }
auto extrema(const std::string& formula) { return marked(scene_of({formula}), {MarkKind::minimum, MarkKind::maximum}); }
auto meetings(const std::string& one, const std::string& other) {
  return marked(scene_of({one, other}), {MarkKind::intersection});
}

std::string traced(const Scene& scene, double x, double y, double reach = 40) {
  const std::optional<TracedPoint> point = trace(scene, chart_size, {Chart(scene, chart_size).pixel_of({x, y}), reach});
  return point ? point->coordinates : "nothing";
}

std::string value_of(const std::string& formula) {
  const Scene scene = scene_of({formula});
  return has_one_value(scene.layers[0]) ? value_text(scene.layers[0], scene) : "none";
}

TEST(RightDigits, StopWhereTheEndsDisagree) {
  EXPECT_EQ(right_digits({1.41421, 1.41423}, 7), "1.4142");
  EXPECT_EQ(right_digits({-0.0012341, -0.0012339}, 7), "-0.001234");
  EXPECT_EQ(right_digits({1.9999, 2.0001}, 7), "2.000");
  EXPECT_EQ(right_digits({2 - 1e-15, 2 + 1e-15}, 7), "2");
  EXPECT_EQ(right_digits({1200, 1200}, 7), "1200");
  EXPECT_EQ(right_digits({1190, 1210}, 7), "1.2e3");
  EXPECT_EQ(right_digits({3e-20, 3e-20}, 7), "3e-20");
  EXPECT_EQ(right_digits({-1e-16, 1e-16}, 7), "0");
  EXPECT_EQ(right_digits({-1e-4, 1e-4}, 7), "0.000");
  EXPECT_EQ(right_digits({1, 2}, 7), std::nullopt);
  EXPECT_EQ(right_digits({1, infinity<double>()}, 7), std::nullopt);
}

TEST(Marks, AGraphHasItsRootsExtremaAndIntercept) {
  std::vector<std::string> labels;
  const Marks marks = marks_of(scene_of({"y = x^3 - 3x + 1"}), 0, chart_size);
  labels.reserve(marks.points.size());
  for (const Mark& mark : marks.points) labels.push_back(mark.name() + " " + mark.coordinates);
  // The roots are 2 cos(160, 80 and 40 degrees).
  EXPECT_THAT(labels, ElementsAre("Root (-1.879385, 0)", "Maximum (-1, 3)", "y-intercept (0, 1)", "Root (0.3472964, 0)",
                                  "Minimum (1, -1)", "Root (1.532089, 0)"));
  EXPECT_TRUE(marks.is_complete);
  EXPECT_THAT(minima("y = x^x"), ElementsAre("(0.3678794, 0.6922006)"));
  EXPECT_THAT(marked(scene_of({"x = y^2 - 2"}), {MarkKind::y_intercept, MarkKind::leftmost}),
              ElementsAre("(-2, 0)", "(0, -1.414214)", "(0, 1.414214)"));
}

TEST(Marks, APoleAJumpOrAHoleIsNoRootAndNoExtremum) {
  EXPECT_THAT(roots("y = tan x"), ElementsAre("(-3.141593, 0)", "(0, 0)", "(3.141593, 0)"));
  for (const char* formula : {"y = 1/(x - 0.3)", "y = floor(x) - 0.5", "y = x^2/x", "y = x < pi ? -1 : 1", "y = 1/x^2",
                              "y = (x^2 - 2)^2/(x^2 - 2)", "y = 1/x + 1/x^3"}) {
    EXPECT_THAT(roots(formula), IsEmpty()) << formula;
  }
  for (const char* formula : {"y = 1/x^2", "y = ln|x - 1|", "y = x^3", "y = tan x", "y = mod(x, 1)", "y = 2"})
    EXPECT_THAT(extrema(formula), IsEmpty()) << formula;
  EXPECT_THAT(marked(scene_of({"y = sin(x)/x"}), {MarkKind::y_intercept}), IsEmpty());
}

TEST(Marks, AMultipleRootIsOne) {
  EXPECT_THAT(roots("y = x^2 - 2x + 1"), ElementsAre("(1, 0)"));
  EXPECT_THAT(roots("y = x^2 - 0.2x + 0.01"), ElementsAre("(0.1, 0)"));
  EXPECT_THAT(roots("y = x^4 - 4x^2 + 4"), ElementsAre("(-1.414214, 0)", "(1.414214, 0)"));
  EXPECT_THAT(roots("y = 1 - sin x"), ElementsAre("(-4.712389, 0)", "(1.570796, 0)"));
  EXPECT_THAT(roots("y = x^4 - 4x^3 + 6x^2 - 4x + 1"), ElementsAre("(1, 0)"));
  EXPECT_THAT(roots("y = x - sin x"), ElementsAre("(0, 0)"));
  EXPECT_THAT(roots("y = (x - pi)^6"), ElementsAre("(3.141593, 0)"));
}

TEST(Marks, ANearMissIsNoRoot) {
  EXPECT_THAT(roots("y = x^2 - 2x + 1 + 1e-25"), IsEmpty());
  EXPECT_THAT(roots("y = 1 + 1e-30 - sin x"), IsEmpty());
  EXPECT_THAT(roots("y = exp(-100 x^2)"), IsEmpty());
  EXPECT_THAT(roots("y = x^2 - 1e-12"), ElementsAre("(-1e-6, 0)", "(1e-6, 0)"));
}

TEST(Marks, CornersAndTheEndsOfDomainsCount) {
  EXPECT_THAT(minima("y = |x - 0.3| + 1"), ElementsAre("(0.3, 1)"));
  EXPECT_THAT(minima("y = x^(2/3)"), ElementsAre("(0, 0)"));
  EXPECT_THAT(roots("y = 2 sqrt(2 - x^2)"), ElementsAre("(-1.414214, 0)", "(1.414214, 0)"));
  EXPECT_THAT(roots("y = x ln x"), ElementsAre("(1, 0)"));
  EXPECT_THAT(roots("y = sin x {x > 0}"), ElementsAre("(3.141593, 0)"));
}

TEST(Marks, ImplicitCurvesAndTheEdgesOfRegionsHaveThem) {
  // The folium's top is at the cube roots of 2 and 4, and its double point is no extremum.
  EXPECT_THAT(extrema("x^3 + y^3 = 3x y"), ElementsAre("(1.259921, 1.587401)"));
  EXPECT_THAT(minima("x^2 + x y + y^2 < 3"), ElementsAre("(1, -2)"));
  EXPECT_THAT(roots("x^2 + x y + y^2 < 3"), ElementsAre("(-1.732051, 0)", "(1.732051, 0)"));
  EXPECT_THAT(maxima("x^4 + y^4 = 2"), ElementsAre("(0, 1.189207)"));
  EXPECT_THAT(extrema("x^3 + y^3 = 1"), IsEmpty());
  EXPECT_THAT(maxima("(x^2 + y^2 - 2)^2 = 0"), ElementsAre("(0, 1.414214)"));
  EXPECT_THAT(maxima("r = 1 + cos(theta)"), Contains("(0.75, 1.299038)"));
  EXPECT_THAT(roots("x^2 + y^2 < 4 or x > 1"), ElementsAre("(-2, 0)"));
}

TEST(Marks, CurvesMeetWhereTheyCrossOrTouch) {
  EXPECT_THAT(meetings("y = cos x", "y = x"), ElementsAre("(0.7390851, 0.7390851)"));
  EXPECT_THAT(meetings("x^2 + y^2 = 4", "y = x"), ElementsAre("(-1.414214, -1.414214)", "(1.414214, 1.414214)"));
  EXPECT_THAT(meetings("x^2 + y^2 = 4", "(x - 1)^2 + y^2 = 4"), ElementsAre("(0.5, -1.936492)", "(0.5, 1.936492)"));
  EXPECT_THAT(meetings("y = e^x", "y = e x"), ElementsAre("(1, 2.718282)"));
  EXPECT_THAT(meetings("x^2 + y^2 = 1", "x + y = sqrt(2)"), ElementsAre("(0.7071068, 0.7071068)"));
  EXPECT_THAT(meetings("x^2 + y^2 = 1", "x + y = sqrt(2) + 1e-24"), IsEmpty());
  EXPECT_THAT(meetings("y = tan x", "x = pi/2"), IsEmpty());
  EXPECT_THAT(meetings("y = x", "y = 2 - x {x > 1.5}"), IsEmpty());
}

TEST(Marks, SumsDerivativesAndIntegralsHaveThem) {
  EXPECT_THAT(roots("y = sum(k, 0, 2, (-1)^k x^(2k)/(2k)!)"),  // The roots of 6 plus or minus the root of 12.
              ElementsAre("(-3.076378, 0)", "(-1.59245, 0)", "(1.59245, 0)", "(3.076378, 0)"));
  // At pi/4 the terms are the root of a half, and a third of that.
  EXPECT_THAT(maxima("y = sum(k, 1, 2, sin((2k - 1) x)/(2k - 1))"), Contains("(0.7853982, 0.942809)"));
  EXPECT_THAT(marked(scene_of({"y = f'(x)", "f(x) = x^3/3 - 2x"}), {MarkKind::root, MarkKind::minimum}),
              ElementsAre("(-1.414214, 0)", "(0, -2)", "(1.414214, 0)"));
  EXPECT_THAT(maxima("y = integral(t, 0, x, cos t)"), ElementsAre("(-4.712389, 1)", "(1.570796, 1)"));
  EXPECT_THAT(meetings("y = integral(t, 1, x, 1/t)", "y = 1"), ElementsAre("(2.718282, 1)"));
  EXPECT_THAT(roots("y = product(k, 1, 2, x - 0.1 k^0)"), ElementsAre("(0.1, 0)"));
  EXPECT_THAT(roots("y = product(k, 1, 2, x - 0.1 k^0) + 1e-45"), IsEmpty());
}

TEST(Marks, ParametricCurvesHaveThem) {
  Scene scene = scene_of({"y = 1"});
  scene.layers.insert(scene.layers.begin(), {CurveLayer{"(2cos t, 1 + sin t) {-1 < t < 4}"}});
  EXPECT_THAT(marked(scene, {MarkKind::maximum}), ElementsAre("(0, 2)"));
  EXPECT_THAT(marked(scene, {MarkKind::intersection}), ElementsAre("(-2, 1)", "(2, 1)"));
  EXPECT_EQ(traced(scene, 2 * std::cos(1.0), 1 + std::sin(1.0)), "(1.080605, 1.841471)");
}

TEST(Marks, EndlessCasesEndAndSaySo) {
  EXPECT_THAT(meetings("y = sin x", "y = sin x"), IsEmpty());
  EXPECT_THAT(meetings("x^2 + y^2 = 4", "hypot(x, y) = 2"), IsEmpty());
  EXPECT_FALSE(marks_of(scene_of({"y = sin(1e6 x)"}), 0, chart_size).is_complete);
  const std::stop_source stop;
  stop.request_stop();
  const Marks stopped = marks_of(scene_of({"y = sin x"}), 0, chart_size, Effort(stop.get_token()));
  EXPECT_TRUE(stopped.points.empty() && !stopped.is_complete);
}

TEST(Marks, ADeepViewShowsMoreDigits) {
  EXPECT_THAT(marked(scene_of({"y = x^2 - 2"}, "1.41421356237", "1e-7"), {MarkKind::root}),
              ElementsAre("(1.414213562373, 0)"));
}

TEST(Marks, EachHoldsTheTruePointForAnySliders) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    const Decimal a = Decimal::parse(std::to_string(std::uniform_real_distribution(1.1, 60.0)(random)));
    Scene scene = scene_of({"e^x + y^2 = a"});
    scene.parameters = {{"a", a}};
    BigFloat root(a, 200);
    mpfr_log(root.get(), root.get(), MPFR_RNDN);
    const std::vector<Mark> marks = marks_of(scene, 0, chart_size).points;
    ASSERT_FALSE(marks.empty());
    EXPECT_EQ(marks.back().name(), "Root, rightmost point");
    const Span place = marks.back().place[0];
    EXPECT_TRUE(BigFloat(place.lo, 53) < root && root < BigFloat(place.hi, 53)) << a.text();
  }
}

TEST(Tracing, GivesAPointOfTheCurveWithOneRoundCoordinate) {
  EXPECT_EQ(traced(scene_of({"y = sin x"}), 1.002, 0.9), "(1, 0.841471)");
  EXPECT_EQ(traced(scene_of({"x^2 + y^2 = 4"}), 1.05, 1.05 * std::sqrt(3)), "(1, 1.732051)");
  EXPECT_EQ(traced(scene_of({"x^2 + y^2 = 4"}), 2.1, 0.105), "(1.997498, 0.1)");
  EXPECT_EQ(traced(scene_of({"y = sin x", "y = 1"}), 1, 0.95), "(1, 1)");
  EXPECT_EQ(traced(scene_of({"y = sin x"}), 1, 3), "nothing");
  EXPECT_EQ(traced(scene_of({"y = x {x < 0}"}), 1, 1), "nothing");
  EXPECT_EQ(traced(scene_of({"y = 4 floor(x)"}), 1, 2), "nothing");
}

TEST(LayerValues, OfSumsAndIntegralsHaveOnlyRightDigits) {
  EXPECT_EQ(value_of("sum(k, 1, 100, k)"), "= 5050");
  EXPECT_EQ(value_of("sum(k, 0, 200, (-30)^k/k!)"), "= 9.35762296884e-14");  // In doubles, e^-30 is lost in rounding.
  EXPECT_EQ(value_of("integral(t, 0, 2, exp(-t^2))"), "= 0.88208139076");
  EXPECT_THROW(value_of("sum(k, 1, 1e9, k)"), BadInput);
  EXPECT_THAT(value_of("integral(t, -1, 1, 1/t)"), testing::HasSubstr("undefined"));
  const double pi = std::numbers::pi;
  for (const auto& [formula, truth] : std::map<std::string, double>{
           {"sum(k, 1, 100000, 1/(k (k + 1)))", 100'000.0 / 100'001},
           {"integral(t, 0, 1, 1/sqrt(t))", 2},
           {"integral(t, 0, 1, ln t)", -1},
           {"integral(t, 0, 1, t^-0.9)", 10},
           {"integral(t, -1, 1, sqrt(1 - t^2))", pi / 2},
           {"integral(t, 0, 3, |t - 1|)", 2.5},
           {"integral(t, 0, 3.5, floor(t))", 4.5},
           {"integral(t, 0, 100, sin t)", 1 - std::cos(100.0)},
           {"integral(t, 0, 1, 1/(1e-6 + (t - 0.3)^2))", 1000 * (std::atan(700.0) + std::atan(300.0))},
           {"integral(t, 0, 1000, exp(-(t - 300)^2))", std::sqrt(pi)},
           {"integral(t, 0, 1, exp(-1e8 (t - 0.3)^2))", std::sqrt(pi) / 1e4},
           {"integral(t, -inf, inf, exp(-t^2))", std::sqrt(pi)},
           {"integral(t, 0, 1, integral(s, 0, t, s t))", 0.125}}) {
    const std::string text = value_of(formula);
    ASSERT_TRUE(text.starts_with("= ")) << formula << " " << text;
    const size_t point = std::min(text.find('.'), text.size() - 1), mark = std::min(text.find('e'), text.size());
    const int exponent =
        (mark < text.size() ? std::stoi(text.substr(mark + 1)) : 0) - int(mark - std::min(point + 1, mark));
    EXPECT_NEAR(std::stod(text.substr(2)), truth, 0.501 * std::pow(10.0, exponent)) << formula << " " << text;
  }
}

TEST(LayerValues, HaveOnlyRightDigits) {
  EXPECT_EQ(value_of("y = 2pi"), "= 6.28318530718");
  EXPECT_EQ(value_of("a/8"), "= 0.125");
  EXPECT_EQ(value_of("1e20 + 1/3 - 1e20"), "= 0.333333333333");
  EXPECT_EQ(value_of("sin(pi)"), "= 0");
  EXPECT_EQ(value_of("200!"), "= 7.88657867365e374");
  EXPECT_EQ(value_of("sqrt(-1)"), "is undefined");
  EXPECT_EQ(value_of("tan(pi/2)"), "may be undefined");
  EXPECT_EQ(value_of("floor(sqrt(2)^2)"), "has no digit that can be proved");
  for (const char* formula : {"y = 2", "y = -a", "y = 2x", "x = 2pi", "1 < 2"}) EXPECT_EQ(value_of(formula), "none");
  const Scene complex{.layers = {{FieldLayer{"(1 + i)^3"}}}};
  EXPECT_EQ(value_text(complex.layers[0], complex), "= -2+2i");
}

TEST(Tracing, ReadsValuesOffLogarithmicAxes) {
  Scene scene = scene_of({"y = x^2", "y = 0.0002x", "y = 3000x"});
  scene.view.span = Decimal::parse("16");
  scene.figure.x.scale = scene.figure.y.scale = AxisScale::logarithmic;
  const PixelPoint place = Chart(scene, chart_size).pixel_of({100, 1e4});
  EXPECT_LT(glm::distance(place, PixelPoint(625, 250)), 1e-9);
  EXPECT_EQ(traced(scene, 100, 1e4), "(100, 10000)");
  EXPECT_EQ(traced(scene, 0.01, 1e-4), "(0.01, 0.0001)");
  EXPECT_THAT(marked(scene, {MarkKind::intersection}), ElementsAre("(0.0002, 4.00000e-8)", "(3000, 9000000)"));
}

}  // namespace
}  // namespace fieldscope
