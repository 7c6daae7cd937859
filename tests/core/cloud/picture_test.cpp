// A cloud's picture, its messages and its arithmetic.
#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/cloud/cloud_map.h"
#include "core/cloud/cloud_view.h"
#include "core/cloud/clouds.h"
#include "core/export/automatic_settings.h"
#include "core/export/frame_maker.h"
#include "core/export/poster.h"
#include "support/backend_test.h"
#include "support/pictures.h"

namespace fieldscope::cloud_test {
namespace {

using testing::HasSubstr;

double mean_level(std::span<const Rgba> pixels) {
  double sum = 0;
  for (const Rgba pixel : pixels) sum += pixel.r + pixel.g + pixel.b;
  return sum / 3 / double(pixels.size());
}

FS_BACKEND_SUITE(CloudPictures);

TEST_P(CloudPictures, TilesMakeTheVeryPictureThatIsDrawnWhole) {
  constexpr Size size{201, 151};
  Scene turned = de_jong();
  turned.view.rotation_degrees = 20;
  for (const Scene& scene :
       {turned, within({.points = 60'000, .iterations = 60, .blue = 10}, -0.3, 0.1, 0.6, 0.9),
        within({.cloud = CloudKind::diagram, .points = 402, .iterations = 300, .settle = 50}, -2, -1, -2, 2)}) {
    std::vector<Rgba> tiled;
    const auto take = [&](std::span<const Rgba> rows) { tiled.insert(tiled.end(), rows.begin(), rows.end()); };
    draw_poster(backend(), {scene, size, options()}, size_t{120} * 120, take, [](double) {});
    Renderer renderer(backend());
    const auto whole = render_picture(pinned(scene, survey(renderer, scene, size, options(), [](double) {})), size);
    ASSERT_EQ(tiled.size(), whole.size());
    for (size_t at = 0; at < whole.size(); ++at) ASSERT_LE(difference(tiled[at], whole[at]), 1) << at;  // Dither.
    EXPECT_NEAR(mean_level(whole) / mean_level(render_picture(scene, size)), 1, 0.1)
        << scene.layers[0].as<CloudLayer>()->points.value_or(0);
  }
}

TEST_P(CloudPictures, TheSurveyOfALargeZoomedBuddhabrotFindsItsWhite) {
  const Scene scene = within({.points = 150'000, .iterations = 60}, -0.17, -0.15, 0.84, 0.86);
  Renderer renderer(backend());
  const auto white = [&](Size size) {
    return survey(renderer, scene, size, options(), [](double) {}).back().white.value_or(CloudWhite())[0];
  };
  EXPECT_NEAR(white({8000, 8000}) / white({100, 100}), 1, 0.2);
}

TEST_P(CloudPictures, AGradientsOpacityShowsTheLayerBelow) {
  constexpr Size size{64, 64};
  const Rgba red{255, 0, 0, 255}, green{0, 255, 0, 255}, clear{0, 255, 0, 0};
  Scene scene = de_jong();
  const std::vector<double> counts = render_values(scene, size);
  cloud_in(scene).gradient = {{0, red}, {0.5, red}};
  Layer upper = scene.layers.front();
  upper.as<CloudLayer>()->gradient = {{0, clear}, {0.5, green}};
  scene.layers.push_back(upper);
  const std::vector<Rgba> pixels = render_picture(scene, size);
  EXPECT_EQ(difference(pixels.front(), red), 0);
  EXPECT_LE(difference(pixels[std::ranges::max_element(counts) - counts.begin()], green), 60);
}

TEST_P(CloudPictures, BrightnessFollowsTheExposureButNotThePointsOrTheSize) {
  Scene scene = de_jong();
  const double level = mean_level(render_picture(scene, {120, 120}));
  cloud_in(scene).points = 1200;
  EXPECT_NEAR(mean_level(render_picture(scene, {200, 200})) / level, 1, 0.08);
  cloud_in(scene).exposure = 2;
  EXPECT_GT(mean_level(render_picture(scene, {120, 120})) / level, 1.3);
}

TEST_P(CloudPictures, NewLightCountsNothingAgain) {
  Scene scene = de_jong();
  Renderer renderer(backend());
  renderer.show(scene, {60, 60}, options());
  renderer.finish();
  const std::vector<Rgba> before = renderer.picture();
  cloud_in(scene).palette = "ocean";
  cloud_in(scene).contrast = 2;
  backend().reset_launch_stats();
  renderer.show(scene, {60, 60}, options());
  renderer.finish();
  EXPECT_EQ(backend().launch_stats().launches, 0U);
  EXPECT_GT(mean_difference(renderer.picture(), before), 3);
}

// Of ten frames, in which de Jong's a rises from 1.4.
std::vector<double> levels_of_sweep(Backend& backend, const RenderOptions& options, const char* last_a, u64 settle) {
  Scene first = de_jong();
  cloud_in(first).points = 100;
  cloud_in(first).settle = settle;
  Scene last = first;
  last.parameters[0].value = Decimal::parse(last_a);
  const Video video{.kind = Video::Kind::sweep,
                    .scenes = {first, last},
                    .seconds = 1,
                    .fps = 10,
                    .size = {64, 64},
                    .options = options};
  FrameMaker maker(backend, video, {[](double) {}});
  std::vector<double> levels(video.frame_count());
  for (int frame = 0; frame < video.frame_count(); ++frame) levels[frame] = mean_level(maker.frame(frame));
  return levels;
}

TEST_P(CloudPictures, AVideoDoesNotFlicker) {
  const std::vector<double> levels = levels_of_sweep(backend(), options(), "1.405", 200);
  EXPECT_GT(levels[0], 20);
  for (size_t frame = 1; frame < levels.size(); ++frame)
    EXPECT_NEAR(levels[frame] / levels[frame - 1], 1, 0.03) << frame;
}

TEST_P(CloudPictures, AVideoDoesNotDimBeforeAWindowOfOrder) {
  // In the last two frames the attractor is a cycle of four points.
  const std::vector<double> levels = levels_of_sweep(backend(), options(), "1.42", 4000);
  EXPECT_LT(levels.at(9), levels[0] / 2);
  for (int frame = 1; frame < 8; ++frame) EXPECT_NEAR(levels[frame] / levels[0], 1, 0.12) << frame;
}

TEST_P(CloudPictures, OneThatIsEmptyOrDoubtfulSaysWhy) {
  const auto said = [&](CloudLayer cloud, double left = -2) {
    cloud.points = 200;
    cloud.iterations = 50;
    Renderer renderer(backend());
    renderer.show(within(cloud, left, left + 4, -2, 2), {64, 64}, options());
    renderer.finish();
    const LayerStatus status = renderer.status().layers.front();
    return status.warning + status.flat_reason;
  };
  constexpr CloudKind attractor = CloudKind::attractor, diagram = CloudKind::diagram;
  EXPECT_EQ(said({}), "");
  EXPECT_THAT(said({.formula = "z/2 + c"}), HasSubstr("No orbit escapes within 50"));
  EXPECT_THAT(said({}, 1e9), HasSubstr("No orbit passes through this view"));
  EXPECT_THAT(said({.formula = "z^2 + 1"}), HasSubstr("no c"));
  EXPECT_THAT(said({.cloud = attractor}), HasSubstr("Every orbit runs away"));
  EXPECT_THAT(said({.cloud = attractor, .formula = "ln(0 x) 0"}), HasSubstr("undefined"));
  EXPECT_THAT(said({.cloud = attractor, .formula = "z^2 - 1"}), HasSubstr("only a few points"));
  EXPECT_THAT(said({.cloud = attractor, .formula = "x = 1 - 1.4x^2 + y; y = 0.3x"}), HasSubstr("run in order"));
  EXPECT_THAT(said({.cloud = attractor, .formula = "u = v; v = u/2", .start = "u = 0; v = 1"}),
              HasSubstr("never changes z"));
  EXPECT_THAT(said({.cloud = diagram}, 5), HasSubstr("For every c in this view"));
  EXPECT_THAT(said({.cloud = diagram, .formula = "r x (1 - x)"}), HasSubstr("Write c for the parameter"));
}

TEST_P(CloudPictures, WorkPastTheLimitsIsRefused) {
  const auto refusal = [&](const CloudLayer& cloud, const char* words) {
    EXPECT_THAT([&] { render_values({.layers = {{cloud}}}, {4, 4}); },
                testing::ThrowsMessage<BadInput>(HasSubstr(words)));
  };
  refusal({.points = CloudLayer::max_points, .iterations = 10'000}, "1e18");
  refusal({.green = CloudLayer::max_iterations + 1}, "iterations must be");
  refusal({.formula = "sum(k, 1, 1000, zeta(z + k))"}, "fewer terms");
  refusal({.white = CloudWhite{1, 0, 1}}, "white");
}

TEST(CloudViews, HoldHenonsAttractorAndTheLogisticDiagram) {
  const View henon =
      view_of_cloud({.cloud = CloudKind::attractor, .formula = "(1 - 1.4x^2 + y, 0.3x)"}, {}, {400, 100});
  EXPECT_NEAR(henon.center.re.to_double(), 0, 0.02);
  EXPECT_NEAR(henon.span.to_double(), 0.85, 0.05);
  const View logistic = view_of_cloud({.cloud = CloudKind::diagram, .formula = "c z (1 - z)"}, {}, {400, 100});
  EXPECT_NEAR(logistic.center.re.to_double(), 1, 0.05);  // Orbits stay for c from -2 to 4.
  EXPECT_NEAR(logistic.width.value_or(Decimal()).to_double(), 6.6, 0.1);
}

TEST(CloudMaps, RealPartsAreComputedAsReals) {
  const Scene scene = de_jong("sin(a y) - cos(b x) + i sin(c x) - cos(d y) i");
  const CloudMap map(*scene.layers[0].as<CloudLayer>(), scene.parameters);
  const std::span<const Instruction> step = map.tape.instructions_of(Part::step);
  EXPECT_EQ(step.size(), 13U);  // Two parts, four products, four waves, two differences and the pair.
  for (const Instruction& one : step) EXPECT_TRUE(one.op == Op::re || one.op == Op::im || one.a_is_real());
}

template <class Real>
void expect_true_waves(double largest) {
  for (int step = -20'000; step <= 20'000; ++step) {
    const auto x = Real(largest * std::pow(step / 20'000.0, 5));
    ASSERT_NEAR(plain_wave<false>(x), std::sin(double(x)), 3 * std::numeric_limits<Real>::epsilon()) << x;
    ASSERT_NEAR(plain_wave<true>(x), std::cos(double(x)), 3 * std::numeric_limits<Real>::epsilon()) << x;
  }
  EXPECT_LE(std::abs(plain_wave<false>(Real(1e30))), 1);
  EXPECT_TRUE(std::isnan(plain_wave<true>(infinity<Real>())));
}

TEST(CloudMaps, SinesAndCosinesAreRightToAFewRoundings) {
  expect_true_waves<float>(1e5);
  expect_true_waves<double>(1e12);
}

}  // namespace
}  // namespace fieldscope::cloud_test
