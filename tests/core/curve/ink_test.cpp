// The pixels of curves, labels and particles, on each back end.
#include <numbers>

#include "core/curve/sketches.h"
#include "core/export/poster.h"
#include "support/backend_test.h"
#include "support/pictures.h"

namespace fieldscope::curve_test {
namespace {

constexpr Size ink_size{200, 160};  // A pixel is 0.05 across.
constexpr Rgba black_ink{0, 0, 0, 255};

// From 0 on the light theme's ground to 1 for black.
double darkness(Rgba pixel) { return 1 - pixel.g / 252.0; }
double total_darkness(const std::vector<Rgba>& pixels) {
  double sum = 0;
  for (const Rgba pixel : pixels) sum += darkness(pixel);
  return sum;
}

Scene busy_scene() {
  Scene scene = scene_with(FlowLayer{.formula = "x' = y; y' = -sin x - y/5; (2, 1)",
                                     .line_style = LineStyle::dashed,
                                     .nullclines = true,
                                     .equilibria = true,
                                     .solutions = 20,
                                     .particles = 500});
  scene.layers.push_back(
      {CurveLayer{"(3cos t, 2sin t) \"$\\frac{a}{2}$\"; (1, 1) \"one\"; (1, 1.1) \"two\"; arrow((0, 0), (-3, 3))"}});
  return scene;
}

FS_BACKEND_SUITE(CurvePixels);

TEST_P(CurvePixels, ALineHasItsWidthAndSmoothEdges) {
  const std::vector<Rgba> ring = render_picture(scene_with(CurveLayer{"(3cos t, 3sin t)", black_ink, 3}), ink_size);
  for (int index = 0; index < std::ssize(ring); ++index) {
    const double off = std::hypot(index % ink_size.width - 99.5, int(index / ink_size.width) - 79.5) - 60;
    ASSERT_NEAR(darkness(ring[index]), std::clamp(2 - std::abs(off), 0.0, 1.0), 0.03) << index;
  }
  const auto ink_of_line = [&](LineStyle style) {
    return total_darkness(
        render_picture(scene_with(CurveLayer{"segment((-1e9, -3e8), (1e9, 3e8))", black_ink, 2, style}), ink_size));
  };
  EXPECT_NEAR(ink_of_line(LineStyle::solid), 2 * std::hypot(200, 60), 4);
  EXPECT_NEAR(ink_of_line(LineStyle::dashed) / ink_of_line(LineStyle::solid), 0.52, 0.05);
}

TEST_P(CurvePixels, ATranslucentLineIsNoDarkerWhereItCrossesItself) {
  const std::vector<Rgba> pixels =
      render_picture(scene_with(CurveLayer{"(3cos(3t), 3sin(2t))", {0, 0, 0, 128}, 6}), ink_size);
  EXPECT_NEAR(darkness(std::ranges::min(pixels, {}, &Rgba::g)), 0.5, 0.01);
}

TEST_P(CurvePixels, ValuesMarkOnlyWhatSolutionsPassThrough) {
  const std::vector<double> values =
      render_values(scene_with(FlowLayer{.formula = "y' = 0; y(0) = 1.01", .nullclines = true}), ink_size);
  for (int index = 0; index < std::ssize(values); ++index)
    ASSERT_EQ(values[index], index / ink_size.width == 59 ? 1 : 0) << index;
  const std::vector<double> point = render_values(scene_with("(0.01, 0.01) \"P\""), ink_size);
  EXPECT_EQ(std::ranges::count(point, 1), 1);
  EXPECT_EQ(point[79 * 200 + 100], 1);
}

TEST_P(CurvePixels, SlicesAndBackEndsGiveTheSamePicture) {
  RenderOptions sliced = options();
  sliced.launch_budget_ms = 0.01;
  const std::unique_ptr<Backend> cpu = make_cpu_backend(1);
  Renderer plain(*cpu);
  plain.show(busy_scene(), ink_size, {});
  plain.finish();
  EXPECT_LT(mean_difference(render_picture(busy_scene(), ink_size, sliced), plain.picture()), 0.01);
}

TEST_P(CurvePixels, TilesMeetWithoutSeams) {
  constexpr int recut_outline = 16;  // Cairo flattens a letter anew where a tile cuts it.
  std::vector<Rgba> tiled;
  const auto take = [&](std::span<const Rgba> rows) { tiled.insert(tiled.end(), rows.begin(), rows.end()); };
  draw_poster(backend(), {busy_scene(), ink_size, options()}, size_t{80} * 80, take, [](double) {});
  const std::vector<Rgba> whole = render_picture(busy_scene(), ink_size);
  for (size_t index = 0; index < whole.size(); ++index)
    ASSERT_LE(difference(whole[index], tiled.at(index)), recut_outline) << index;
}

TEST_P(CurvePixels, AChangedSceneLeavesNothingOfTheLast) {
  RenderOptions live = options();
  live.interactive = true;
  Scene scene = scene_with("(a cos t, sin t); (a, 2) \"{=a}\"");
  Renderer renderer(backend());
  for (const char* value : {"4", "0.5", "100", "2", "3"}) {
    scene.parameters = {{"a", Decimal::parse(value)}};
    renderer.show(scene, ink_size, live);
    value[0] == '2' ? renderer.work(0) : renderer.finish();
  }
  EXPECT_EQ(mean_difference(renderer.picture(), render_picture(scene, ink_size)), 0);
}

TEST_P(CurvePixels, ParticlesLeaveStreaksAlongTheFlowAndStreamOnlyInTheWindow) {
  const Scene scene =
      scene_with(FlowLayer{.formula = "x' = 1; y' = 0", .colour = black_ink, .arrows = false, .particles = 300});
  const std::vector<Rgba> still = render_picture(scene, ink_size);
  double along = 0, across = 0;
  for (size_t index = ink_size.width; index < still.size(); ++index) {
    along += difference(still[index], still[index - 1]);
    across += difference(still[index], still[index - ink_size.width]);
  }
  EXPECT_GT(across, 3 * along);

  RenderOptions live = options();
  live.interactive = true;
  Renderer renderer(backend());
  renderer.show(scene, ink_size, live);
  renderer.finish();
  const std::vector<Rgba> first = renderer.picture();
  EXPECT_TRUE(renderer.needs_paint());
  EXPECT_GT(mean_difference(first, renderer.picture()), 0);
  live.holds_still = true;
  renderer.show(scene, ink_size, live);
  renderer.finish();
  EXPECT_EQ(mean_difference(renderer.picture(), still), 0);
  EXPECT_FALSE(renderer.needs_paint());
}

}  // namespace
}  // namespace fieldscope::curve_test
