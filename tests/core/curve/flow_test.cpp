// Solutions, nullclines and equilibria, against closed forms and conserved quantities.
#include <numbers>

#include "core/curve/sketches.h"

namespace fieldscope::curve_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

constexpr double solution_stray = 0.15;

Sketched solved(const std::string& formula) {
  return sketched(scene_with(FlowLayer{.formula = formula, .arrows = false}));
}
Sketched with_equilibria(const std::string& formula) {
  return sketched(scene_with(FlowLayer{.formula = formula, .arrows = false, .equilibria = true}));
}

TEST(SlopeFields, SolutionsMatchClosedFormsAcrossThePicture) {
  const Sketched line = solved("dy/dx = x - y; y(0) = 1");
  EXPECT_LT(line.stray_from([](double x, double y) { return y - (x - 1 + 2 * std::exp(-x)); }), solution_stray);
  EXPECT_GT(std::ranges::max(line.points(), {}, &PlanePoint::x).x, 4.8);
  EXPECT_LT(std::ranges::min(line.points(), {}, &PlanePoint::x).x, -1);
  EXPECT_LT(solved("y' = cos t; y(0) = 0").stray_from([](double x, double y) { return y - std::sin(x); }),
            solution_stray);
  // It starts far outside, and is tiny for most of the way.
  EXPECT_LT(solved("y' = y; y(-20) = exp(-20)").stray_from([](double x, double y) { return y - std::exp(x); }),
            solution_stray);
}

TEST(SlopeFields, SlopesLieAlongTheField) {
  const Sketched field = sketched("dy/dx = x y");
  EXPECT_GT(field.paths().size(), 150U);
  for (const Drawing::Path& path : field.paths()) {
    const PlanePoint from = field.map.to_plane(path[0]), to = field.map.to_plane(path[1]), middle = (from + to) / 2.0;
    EXPECT_NEAR((to.y - from.y) / (to.x - from.x), middle.x * middle.y, 1e-6);
  }
}

TEST(SlopeFields, SolutionsStopAtBlowUpsPolesAndUprightTangents) {
  const auto rightmost = [](const Sketched& solution) {
    EXPECT_EQ(solution.status.warning, "");
    return std::ranges::max(solution.points(), {}, &PlanePoint::x).x;
  };
  EXPECT_LT(rightmost(solved("y' = y^2; y(0) = 1")), 1);
  EXPECT_LT(rightmost(solved("y' = 1 + y^2; y(0) = 0")), std::numbers::pi / 2);
  EXPECT_LT(rightmost(solved("y' = 1/x; y(-1) = 0")), 0);
  EXPECT_NEAR(rightmost(solved("y' = sqrt(1 - x); y(0) = 0")), 1, 1e-3);
  const Sketched circle = solved("y' = -x/y; y(0) = 2");
  EXPECT_NEAR(rightmost(circle), 2, 1e-3);
  EXPECT_GT(std::ranges::min(circle.points(), {}, &PlanePoint::y).y, -pixel_side);
}

TEST(Flows, SolutionsKeepTheirEnergyAndEndOnTime) {
  const auto energy = [](double x, double y) { return y * y / 2 - std::cos(x) + std::cos(3.0); };
  EXPECT_LT(solved("x' = y; y' = -sin x; (3, 0) {0 < t < 500}").stray_from(energy), solution_stray);
  const Sketched spiral = solved("x' = -y - x/10; y' = x - y/10; x(1) = 3; y(1) = 0 {1 < t < 11}");
  EXPECT_LT(length_of(spiral.points().back() - 3 / std::numbers::e * PlanePoint(std::cos(10), std::sin(10))), 1e-5);
  EXPECT_LT(solved("x' = 1; y' = cos t; (0, 0)").stray_from([](double x, double y) { return y - std::sin(x); }),
            solution_stray);
}

TEST(Flows, OnlyASolutionThatIsCutShortWhereItMattersWarns) {
  EXPECT_EQ(solved("x' = y; y' = -sin(x) - y/5; (2, 1)").status.warning, "");
  EXPECT_EQ(solved("x' = y; y' = (1 - x^2) y - x; (3, 3)").status.warning, "");
  EXPECT_THAT(solved("x' = y; y' = -x; (1, 0) {0 < t < 1e9}").status.warning, HasSubstr("100000 steps"));
  EXPECT_THAT(solved("x' = y; y' = -x; (1, 0) {1 < t < 0}").status.warning, HasSubstr("range"));
}

TEST(Flows, SpreadSolutionsStopAfterOneTurnOnlyIfTheyClose) {
  const auto turns_of = [](const char* formula) {
    const Sketched one = sketched(scene_with(FlowLayer{.formula = formula, .arrows = false, .solutions = 1}));
    const Drawing::Path path = one.paths().at(0);
    double angle = 0;
    for (size_t at = 1; at < path.size(); ++at) {
      const PlanePoint from = one.map.to_plane(path[at - 1]), to = one.map.to_plane(path[at]);
      angle += std::atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
    }
    return angle / (2 * std::numbers::pi);
  };
  EXPECT_NEAR(turns_of("x' = -y; y' = x"), 1.1, 0.1);
  EXPECT_NEAR(turns_of("x' = -y - x/1000; y' = x - y/1000"), 50 / (2 * std::numbers::pi), 0.01);
}

TEST(Flows, APowerLawIsStraightOnLogarithmicAxes) {
  for (const LayerContent& layer : {LayerContent(FlowLayer{.formula = "y' = y/(2x); y(1) = 1", .arrows = false}),
                                    LayerContent(CurveLayer{"(t^2, t) {-1 < t < 1000}"})}) {
    Scene scene = scene_with(layer);
    scene.figure.x.scale = scene.figure.y.scale = AxisScale::logarithmic;
    const Sketched line = sketched(scene);
    for (const PlanePoint point : line.points())
      EXPECT_NEAR(std::log10(point.y), std::log10(point.x) / 2, pixel_side / 10);
    EXPECT_LT(std::ranges::min(line.points(), {}, &PlanePoint::x).x, 1e-4);
    EXPECT_GT(std::ranges::max(line.points(), {}, &PlanePoint::x).x, 1e4);
  }
}

TEST(Nullclines, FollowZerosAndNotPoles) {
  const Sketched lines = sketched(scene_with(
      FlowLayer{.formula = "x' = y - x^2; y' = (x^2 + y^2 - 4)/(x - 3)", .arrows = false, .nullclines = true}));
  EXPECT_LT(lines.stray_from([](double x, double y) { return y - x * x; }, 0), 0.5);
  EXPECT_LT(lines.stray_from([](double x, double y) { return std::hypot(x, y) - 2; }, 1), 0.5);
  EXPECT_EQ(lines.paths(1).size(), 1U);
}

TEST(EquilibriumNames, FollowTheJacobian) {
  for (const auto& [formula, name] :
       std::initializer_list<std::pair<const char*, const char*>>{{"x' = y; y' = x", "saddle"},
                                                                  {"x' = y; y' = -x", "centre"},
                                                                  {"x' = y; y' = -x - y", "stablespiral"},
                                                                  {"x' = y; y' = -x + y", "unstablespiral"},
                                                                  {"x' = y; y' = -x - 2y", "stablenode"},
                                                                  {"x' = x; y' = 1000y", "unstablenode"},
                                                                  {"x' = y; y' = -x - y^3", "stablespiral"},
                                                                  {"x' = x^2; y' = -y", "degenerate"}}) {
    EXPECT_THAT(with_equilibria(formula).labels(), ElementsAre(name)) << formula;
  }
  EXPECT_THAT(with_equilibria("x' = x(1 - y); y' = y(x - 1)").labels(), UnorderedElementsAre("saddle", "centre"));
}

TEST(EquilibriumNames, LieWhereTheFlowStandsStillAndNowhereElse) {
  const Sketched pendulum = with_equilibria("x' = y; y' = -sin x");
  EXPECT_THAT(pendulum.labels(), ElementsAre("saddle", "centre", "saddle"));
  EXPECT_NEAR(pendulum.map.to_plane(pendulum.all<Drawing::Dot>().at(2).centre).x, std::numbers::pi, 1e-9);
  EXPECT_THAT(with_equilibria("x' = x^2 + 0.001; y' = y").labels(), ElementsAre());
  EXPECT_THAT(with_equilibria("x' = 1/x; y' = 1/y").labels(), ElementsAre());
  EXPECT_THAT(with_equilibria("x' = y; y' = -y").status.warning, HasSubstr("fill a curve"));
  EXPECT_THAT(with_equilibria("x' = y; y' = t - x").status.warning, HasSubstr("depends on t"));
}

}  // namespace
}  // namespace fieldscope::curve_test
