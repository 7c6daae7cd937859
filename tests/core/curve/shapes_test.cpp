// Curves, points, labels, cobwebs and grids: how they are read, where they lie, and what a drag does.
#include <numbers>

#include "core/curve/dragging.h"
#include "core/curve/sketches.h"
#include "core/formula/shared_formula.h"
#include "core/layers/shared_definitions.h"
#include "core/typeset/reading.h"

namespace fieldscope::curve_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double right_to_the_pixel = 0.15;

std::string refusal_of(const std::string& text) try {
  parse_formula(text, geometry_dialect(text).value());
  return "accepted";
} catch (const FormulaError& error) {
  EXPECT_LE(error.begin, error.end);
  EXPECT_LE(error.end, text.size());
  return error.what();
}

TEST(GeometryText, DecidesTheKindOfLayer) {
  for (const char* text :
       {"(1, 2)", "x = t, y = t^2", "y = 2; x = a", "f(x) = x; (a, f(a))", "grid(z^2)", "(1, 2) \"P"})
    EXPECT_EQ(geometry_dialect(text), Dialect::curve) << text;
  for (const char* text : {"y' = x", "dy/dx = y", "\\frac{dy}{dx} = y", "k = 2; x' = y; y' = -k x", "y′ = x"})
    EXPECT_EQ(geometry_dialect(text), Dialect::flow) << text;
  for (const char* text :
       {"", "y = x", "x = 1, y = 2x", "(x + 1)", "(x > 0, y > 0)", "max(x, y)", "y = x {0 < x < 1}", "y = x # \"a"})
    EXPECT_EQ(geometry_dialect(text), std::nullopt) << text;
}

TEST(GeometryText, SpellingsOfOneCurveAgree) {
  const std::vector<Drawing::Path> plain = sketched("(2cos t, sin t) {0 < t < pi}").paths();
  for (const char* text :
       {"x = 2cos t, y = sin t {0 < t < pi}", "y(t) = sin t\r\nx(t) = 2cos t\r\n0 <= t <= π",
        " (2cos(t),sin(t)),{pi>t>0} ;",
        "\\left(2\\cos\\left(t\\right),\\sin\\left(t\\right)\\right)\\left\\{0\\le t\\le\\pi\\right\\}",
        "k = 2; f(u) = k cos u; (f(t), sin t) {t < pi} # half an ellipse"}) {
    EXPECT_EQ(sketched(text).paths(), plain) << text;
  }
}

TEST(GeometryText, MistakesAreNamed) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"(x, t)", "x has no value here"},
           {"(1, )", "a value is missing"},
           {"(1, 2) \"P", "no closing quote"},
           {"(1, 2) \"{=a\"", "no closing brace"},
           {"(1, 2) {0 < t < 1}", "only a curve's t takes a range"},
           {"segment((0, 0), 1)", "expected a point"},
           {"cobweb(x)", "write it as cobweb("},
           {"x' = y", "needs both x' and y'"},
           {"y'' = -y", "second order"},
           {"x' = y; y' = x; x(0) = 1", "needs both"},
           {"x' = y; y' = x; x(0) = 1; y(1) = 1", "at the same time"},
           {"y' = x t", "both x and t"}}) {
    EXPECT_THAT(refusal_of(text), HasSubstr(cause)) << text;
  }
}

TEST(GeometryText, LimitsAreRefused) {
  std::string points;
  for (size_t count = 0; count < Geometry::max_expressions / 2; ++count) points += "(1, 2);";
  EXPECT_EQ(refusal_of(points), "accepted");
  EXPECT_THAT(refusal_of(points + "(1, 2)"), HasSubstr("at most 2000"));
  EXPECT_THAT(refusal_of("a = 1" + std::string(100'000, ' ') + ";" + points), HasSubstr("at most 1 MB"));
  EXPECT_THAT(refusal_of("(1, 2) \"" + std::string(1001, 'a') + "\""), HasSubstr("at most 1000 bytes"));
}

TEST(GeometryText, OnlyItsOwnLettersAreSlidersAndItIsReadBack) {
  EXPECT_THAT(parse_formula("(r cos t, sin t) {0 < t < b} \"c {=d}\"", Dialect::curve).graph.parameters(),
              testing::UnorderedElementsAre("r", "b", "d"));
  EXPECT_THAT(reading_in_latex("x' = y; y' = -x", Dialect::flow),
              ElementsAre(HasSubstr("{dx}{dt} = y"), HasSubstr("{dy}{dt} = -x")));
}

TEST(ParametricCurves, AreRightToThePixel) {
  EXPECT_LT(sketched("(3cos(50t), 3sin(50t))").stray_from([](double x, double y) { return std::hypot(x, y) - 3; }),
            right_to_the_pixel);
  EXPECT_LT(
      sketched("(t, sin(9t)) {-300 < t < 300}").stray_from([](double x, double y) { return y - std::sin(9 * x); }),
      right_to_the_pixel);
  // Even samples of this would all fall on the x axis.
  EXPECT_GT(std::ranges::max(sketched("(t/2, sin(2048t))").points(), {}, &PlanePoint::y).y, 0.99);
}

TEST(ParametricCurves, StayRightWhenMagnified) {
  Scene scene = scene_with("(cos t, sin t)");
  scene.view = {.center = DecimalComplex::parse("0.6+0.8i"), .span = Decimal::parse("8e-9")};
  EXPECT_LT(sketched(scene).stray_from([](double x, double y) { return std::hypot(x, y) - 1; }) * 1e9,
            right_to_the_pixel);
  scene.view.span = Decimal::parse("1e-2000");
  EXPECT_THAT(sketched(scene).status.warning, HasSubstr("too deep"));
}

TEST(ParametricCurves, BreakAtPolesAndJumpsAndReachTheEndsOfTheirDomains) {
  const Sketched tangent = sketched("(t, tan t) {-4 < t < 4}");
  EXPECT_EQ(tangent.paths().size(), 3U);
  EXPECT_LT(tangent.stray_from([](double x, double y) { return y * std::cos(x) - std::sin(x); }), right_to_the_pixel);
  EXPECT_EQ(sketched("(t, floor t) {-2.5 < t < 2.5}").paths().size(), 6U);
  EXPECT_EQ(sketched("(floor t, 0) {0 < t < 1.5}").paths().size(), 2U);
  const std::vector<PlanePoint> arc = sketched("(t, sqrt(4 - t^2)) {-3 < t < 3}").points();
  EXPECT_LT(length_of(arc.front() - PlanePoint(-2, 0)), pixel_side / 2);
  EXPECT_LT(length_of(arc.back() - PlanePoint(2, 0)), pixel_side / 2);
}

TEST(ParametricCurves, SayWhyTheyAreEmptyOrShort) {
  EXPECT_THAT(sketched("(t, t) {2 < t < 1}").status.warning, HasSubstr("range of t"));
  EXPECT_THAT(sketched("(t, sqrt(-1 - t))").status.flat_reason, HasSubstr("undefined"));
  EXPECT_THAT(sketched("(t, 1e6 sin(1e9 t))").status.warning, HasSubstr("samples"));
}

TEST(Labels, ShowLiveValues) {
  Scene scene = scene_with("(a, 1) \"slope {=-a/3}\"; label((0, 0), \"$x = {=a^20}$\"); (0, 2) \"{=1/(a - 2)}\"");
  scene.parameters = {{"a", Decimal::parse("2")}};
  EXPECT_THAT(sketched(scene).labels(), ElementsAre("slope−0.6667", "x=1048576", "undefined"));
  scene.parameters[0].value = Decimal::parse("0.1");
  EXPECT_THAT(sketched(scene).labels(), ElementsAre("slope−0.03333", "x=1×10−20", "−0.5263"));
  EXPECT_THAT(sketched("(0, 0) \"$\\nosuch$\"").status.warning, HasSubstr("nosuch"));
}

TEST(GeometryText, BorrowsDefinitionsAlsoInLabelsAndRunsLoops) {
  Scene scene = scene_with("(1, f(1)) \"g's slope; {=g(2)}\"");
  scene.layers.insert(scene.layers.end(), {{PlotLayer{"f(x) = 3x"}}, {PlotLayer{"g(x) = x^3"}}});
  share_definitions(scene);
  const Sketched point = sketched(scene);
  EXPECT_THAT(point.labels(), ElementsAre("g'sslope;8"));
  EXPECT_NEAR(point.map.to_plane(point.all<Drawing::Dot>().at(0).centre).y, 3, 1e-12);
  const Sketched area = sketched("(sum(k, 1, 4, t/4), integral(u, 0, t, cos u)) {0 < t < 3}");
  EXPECT_LT(area.stray_from([](double x, double y) { return y - std::sin(x); }), right_to_the_pixel);
  EXPECT_NE(sketched("(t, sum(j, 1, 9e4, sum(k, 1, 9e4, sin(j k t))))").status.warning, "");
}

TEST(Cobwebs, FollowTheOrbit) {
  const Sketched web = sketched("cobweb(2.8x(1 - x), 0.1, 30)");
  const Drawing::Path path = web.paths(1).at(0);
  ASSERT_EQ(path.size(), 61U);
  double x = 0.1;
  for (size_t step = 1; step <= 30; ++step) {
    x = 2.8 * x * (1 - x);
    EXPECT_LT(length_of(web.map.to_plane(path[2 * step]) - x), 1e-12);
  }
  EXPECT_THAT(sketched("cobweb(x/2, 1, 1e9)").status.warning, HasSubstr("100000 steps"));
  EXPECT_EQ(sketched("cobweb(x^2, 2, 100)").status.warning, "");
}

TEST(Grids, BecomeTheCirclesAndRaysOfTheExponential) {
  const Sketched grid = sketched("grid(exp z, (0, 0), (1, 2), 4)");
  EXPECT_EQ(grid.paths(0).size(), 5U);
  EXPECT_EQ(grid.paths(1).size(), 9U);
  EXPECT_LT(grid.stray_from([](double x, double y) { return std::remainder(std::log(std::hypot(x, y)), 0.25); }, 0),
            right_to_the_pixel);
  EXPECT_LT(grid.stray_from([](double x, double y) { return std::remainder(std::atan2(y, x), 0.25); }, 1),
            right_to_the_pixel);
}

TEST(Grids, AreNotJoinedAcrossACut) {
  const Sketched grid = sketched("grid(log z, (-2, -1), (-1, 1), 1)");
  for (const PlanePoint point : grid.points(0)) EXPECT_GT(std::abs(point.y), 2.3);
}

class Drags : public testing::Test {
 protected:
  std::map<std::string, double> settings(const std::string& text, PlanePoint target) const {
    const auto geometry = shared_formula(text, Dialect::curve)->geometry;
    std::map<std::string, double> values;
    for (const auto& [name, value] :
         settings_for_drag(geometry->graph, draggable_points(*geometry).at(0), sliders, map, map.to_pixel(target)))
      values[name] = value;
    return values;
  }

  PlaneMap map{scene_with("(0, 0)").view, sketch_size};
  std::vector<Parameter> sliders{{"a", Decimal::parse("1"), -10, 10}, {"b", Decimal::parse("2"), -10, 10}};
};

TEST_F(Drags, SetTheSlidersThatAreCoordinates) {
  using Values = std::map<std::string, double>;
  EXPECT_EQ(settings("(a, b)", {1.503, -0.004}), (Values{{"a", 1.5}, {"b", 0}}));
  EXPECT_EQ(settings("(a, b a^2)", {2, 3}), (Values{{"a", 2}}));
  EXPECT_EQ(settings("(a + b, sin(a + b))", {3.5, std::sin(3.5)}), (Values{{"b", 2.5}}));
  EXPECT_TRUE(
      draggable_points(*shared_formula("(pi, 1); (t, a); segment((a, 0), (1, 1))", Dialect::curve)->geometry).empty());
}

TEST_F(Drags, SlideAlongACurveWithoutSkippingATurn) {
  EXPECT_NEAR(settings("(2cos a, 2sin a)", {0, 3})["a"], std::numbers::pi / 2, 0.01);
  sliders[0].value = Decimal::parse("7");
  EXPECT_NEAR(settings("(2cos a, 2sin a)", {0, 3})["a"], 2.5 * std::numbers::pi, 0.01);
  EXPECT_NEAR(settings("(1/a, 2a)", {-2, -1})["a"], -0.5, 0.005);
}

TEST_F(Drags, RewriteOnlyTheNumbers) {
  const auto moved = [&](const std::string& text) {
    const auto geometry = shared_formula(text, geometry_dialect(text).value())->geometry;
    return with_point_at(text, draggable_points(*geometry).back(), map, map.to_pixel({-0.5, 3}));
  };
  EXPECT_EQ(moved("(1, 2) \"π\"; ( 1.25 , −2 ) \"Q\""), "(1, 2) \"π\"; ( -0.5 , 3 ) \"Q\"");
  EXPECT_EQ(moved("x' = y; y' = x; y(0) = 10; x(0) = 1"), "x' = y; y' = x; y(0) = 3; x(0) = -0.5");
  const std::string slopes = "y' = x # rising";
  EXPECT_EQ(with_start_at(slopes, *shared_formula(slopes, Dialect::flow)->geometry->flow, map, map.to_pixel({1, 2})),
            slopes + "\ny(1) = 2");
}

}  // namespace
}  // namespace fieldscope::curve_test
