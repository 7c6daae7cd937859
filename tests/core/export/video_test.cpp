#include <cmath>

#include "core/export/frame_maker.h"
#include "support/backend_test.h"
#include "support/images.h"
#include "support/pictures.h"

namespace fieldscope {
namespace {

Scene mandelbrot_at(const char* center, const char* span) {
  return {.layers = {{FractalLayer{.plane = Plane::mandelbrot}}},
          .view = {DecimalComplex::parse(center), Decimal::parse(span)}};
}

class Videos : public BackendTest {
 protected:
  static Video zoom_to(const Scene& scene, double seconds) {
    Video video{.scenes = {scene}, .seconds = seconds, .fps = 30, .size = {64, 36}, .options = options()};
    video.options.samples = 4;
    return video;
  }
  FrameMaker maker_of(const Video& video) {
    return {backend(), video, [](double) {}};
  }
  static std::vector<Rgba> frame(FrameMaker& maker, int number) {
    const auto pixels = maker.frame(number);
    return {pixels.begin(), pixels.end()};
  }
};
FS_INSTANTIATE_ON_BACKENDS(Videos);

TEST_P(Videos, BlendedKeysLookLikeTheFramesThemselves) {
  Scene scene = mandelbrot_at("i", "1e-4");
  auto& fractal = std::get<FractalLayer>(scene.layers[0].content);
  fractal.colouring.cycle_speed = 0.3;
  const Video video = zoom_to(scene, 4);
  FrameMaker maker = maker_of(video);
  const Progress ignored = [](double) {};
  SteadySettings settings(backend(), maker.storyboard(), ignored);
  RenderOptions fine = options();
  fine.samples = 16;
  for (int number = 0; number < video.frame_count(); number += 7) {
    const Scene exact = pinned(maker.storyboard().scene_of(number), settings.of_frame(number));
    // In frames this small most pixels hold an edge, which resampling softens. Being a pixel out would be far worse.
    const double error = mean_difference(frame(maker, number), render_picture(exact, video.size, fine));
    Scene shifted = exact;
    shifted.view = panned(exact.view, video.size, {1, 0});
    EXPECT_LT(error, 6) << number;
    EXPECT_LT(error, 0.7 * mean_difference(frame(maker, number), render_picture(shifted, video.size, fine))) << number;
  }
  EXPECT_LE(maker.pictures_computed(), 17);  // One an octave.
}

// A flicker is a frame that is far from the mean of its neighbours. Keys change several times within these.
TEST_P(Videos, ASlowZoomChangesSmoothly) {
  const Video video = zoom_to(mandelbrot_at("i", "1e-4"), 20);
  FrameMaker maker = maker_of(video);
  std::vector<double> brightness;
  for (int number = 300; number < 420; ++number) {
    double& sum = brightness.emplace_back();
    for (const Rgba pixel : maker.frame(number))
      sum += (pixel.r + pixel.g + pixel.b) / 3.0 / double(video.size.pixels());
  }
  for (size_t at = 1; at + 1 < brightness.size(); ++at)
    EXPECT_NEAR(brightness[at], (brightness[at - 1] + brightness[at + 1]) / 2, 0.15) << at;
  EXPECT_GT(std::abs(brightness.front() - brightness.back()), 0);
}

// On the way to a minibrot, counts crawl and race by turns. Here a frame is an octave deeper than the last.
TEST_P(Videos, AFastZoomKeepsItsBrightness) {
  Scene scene = mandelbrot_at("-1.7490810025269546084+0.0000013248188680750i", "1.3e-14");
  scene.layers[0].as<FractalLayer>()->iterations = 3000;
  FrameMaker maker = maker_of(zoom_to(scene, 2));
  std::vector<double> brightness;
  for (int number = 24; number < 40; ++number) {
    double& sum = brightness.emplace_back();
    for (const Rgba pixel : maker.frame(number)) sum += pixel.g / (64.0 * 36);
  }
  for (size_t at = 2; at < brightness.size(); ++at) EXPECT_NEAR(brightness[at], brightness[at - 2], 15) << at;
}

TEST_P(Videos, AFrameDoesNotDependOnThoseDrawnBefore) {
  const Video video = zoom_to(mandelbrot_at("i", "1e-30"), 12);
  FrameMaker in_order = maker_of(video);
  for (int number = 120; number <= 200; ++number) {
    const std::vector<Rgba> expected = frame(in_order, number);
    if (number % 40 != 0) continue;
    FrameMaker fresh = maker_of(video);
    EXPECT_TRUE(frame(fresh, number) == expected) << number;
  }
}

TEST(Dives, EachViewLiesWithinTheOneBeforeAndTheLastIsTheTarget) {
  constexpr Size size{160, 90};
  constexpr int steps = 200;
  for (const Scene& scene :
       {mandelbrot_at("-2", "0.1"), mandelbrot_at("0.3+1.1i", "1e-3"), mandelbrot_at("40i", "1e-9")}) {
    const Dive dive = Dive::into(scene, size).value();
    EXPECT_EQ(dive.view_at(1), scene.view);
    for (int step = 0; step < steps; ++step) {
      const PixelMap map =
          pixel_map(dive.view_at(double(step + 1) / steps), size, dive.view_at(double(step) / steps), size);
      const PixelPoint first = map({0, 0}), last = map({size.width, size.height});
      EXPECT_TRUE(first.x >= 0 && first.y >= 0 && last.x <= size.width && last.y <= size.height) << step;
    }
  }
}

TEST(Storyboards, AShallowZoomKeepsTheScenesRotationAndMirroring) {
  Scene scene = mandelbrot_at("-0.5", "1");
  scene.view.rotation_degrees = 30;
  scene.view.transform = upside_down({});
  const Storyboard storyboard({.scenes = {scene}});
  for (const double place : {0.0, 0.5}) {
    EXPECT_EQ(storyboard.scene_at(place).view.rotation_degrees, 30);
    EXPECT_NEAR(storyboard.scene_at(place).view.transform[1].y, -1, 1e-12);
  }
}

TEST(Storyboards, AViewThatIsOnlyTurnedFromHomeTurns) {
  Scene scene = mandelbrot_at("0", "1");
  scene.view = home_view(scene);
  scene.view.rotation_degrees = 30;
  EXPECT_EQ(Storyboard({.scenes = {scene}}).scene_at(0).view.rotation_degrees, 0);
}

TEST(VideoJobs, DifferIfTheImagesPixelsDo) {
  const auto job_of = [](double first, double second) {
    return describe(Video{.scenes = {scene_of(image_from_values({2, 1}, {first, second}))}});
  };
  EXPECT_EQ(job_of(1, 3), job_of(1, 3));
  EXPECT_NE(job_of(1, 3), job_of(3, 1));
  EXPECT_NE(job_of(1, 3), job_of(4, 12));
}

TEST(Storyboards, AFlightPassesThroughItsKeyframesAndCyclesItsColours) {
  std::vector scenes{mandelbrot_at("0", "3"), mandelbrot_at("i", "1e-50"), mandelbrot_at("-1.5", "1e-3")};
  scenes[0].parameters = {{"a", Decimal::parse("2")}};
  scenes[1].parameters = {{"a", Decimal::parse("4")}};
  std::get<FractalLayer>(scenes[0].layers[0].content).colouring.cycle_speed = 0.25;
  const Storyboard storyboard({.kind = Video::Kind::flight, .scenes = scenes, .seconds = 4.1, .fps = 10});
  for (size_t key = 0; key < scenes.size(); ++key) EXPECT_EQ(storyboard.scene_of(20 * int(key)).view, scenes[key].view);
  EXPECT_NEAR(parameter_value(storyboard.scene_of(10), "a").to_double(), 3, 1e-9);
  EXPECT_DOUBLE_EQ(std::get<FractalLayer>(storyboard.scene_of(30).layers[0].content).colouring.offset, 0.75);
}

}  // namespace
}  // namespace fieldscope
