#include <gmock/gmock.h>

#include <cmath>

#include "core/export/frame_maker.h"
#include "core/scene/layers.h"
#include "cpu/cpu_backend.h"
#include "support/backend_test.h"
#include "support/pictures.h"
#include "support/timelines.h"

namespace fieldscope {
namespace {

std::vector<Rgba> pixels_of(FrameMaker& maker, int number) {
  const auto pixels = maker.frame(number);
  return {pixels.begin(), pixels.end()};
}

// By sRGB's published curves.
std::vector<Rgba> mean_light(const std::vector<std::vector<Rgba>>& pictures) {
  std::vector<Rgba> mean(pictures[0].size());
  for (size_t at = 0; at < mean.size(); ++at) {
    for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
      double light = 0;
      for (const std::vector<Rgba>& picture : pictures) {
        const double level = picture[at].*channel / 255.0;
        light += (level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4)) / double(pictures.size());
      }
      mean[at].*channel =
          u8(std::lround(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055)));
    }
  }
  return mean;
}

FS_BACKEND_SUITE(PlayedVideos);

TEST_P(PlayedVideos, MotionBlurIsTheMeanOfPlainFramesInLinearLight) {
  const Scene scene = animated(R"toml(
      axes = false
      layer = { formula = "sin(9 x + a)", palette = "grey", range = [-1, 1] }
      timeline.repeat = "loop"
      timeline.track = { path = "a", key = [{ time = 0, value = 0, easing = "linear" }, { time = 1, value = 25.132741228718345 }] })toml");
  Video video{.fps = 8, .size = {48, 20}, .options = options()};
  play_timeline(video, scene);
  // At 16 times the rate, these are the middles of four equal parts of half a frame.
  Video fast = video;
  fast.fps *= 16;
  video.shutter_degrees = 180;
  video.sub_frames = 4;
  FrameMaker blurred(backend(), video, [](double) {}), plain(backend(), fast, [](double) {});
  for (const int number : {0, 3, 7}) {
    std::vector<std::vector<Rgba>> moments;
    for (const int step : {-3, -1, 1, 3}) moments.push_back(pixels_of(plain, (16 * number + step + 128) % 128));
    const std::vector<Rgba> expected = mean_light(moments), actual = pixels_of(blurred, number);
    for (size_t at = 0; at < actual.size(); ++at) ASSERT_LE(difference(actual[at], expected[at]), 1) << number;
    EXPECT_GT(mean_difference(actual, pixels_of(plain, 16 * number)), 5);
  }
}

TEST_P(PlayedVideos, ABlurredZoomStillComputesOneKeyAnOctave) {
  const Scene scene = animated("view = { center = 'i', span = 1e-2 }\nlayer.plane = 'mandelbrot'");
  Video video{.scenes = {scene}, .seconds = 1, .fps = 30, .size = {32, 18}, .options = options()};
  FrameMaker plain(backend(), video, [](double) {});
  video.shutter_degrees = 360;
  video.sub_frames = 3;
  FrameMaker blurred(backend(), video, [](double) {});
  for (int number = 0; number < 30; ++number) blurred.frame(number);
  EXPECT_LE(blurred.pictures_computed(), 11);
  EXPECT_GT(mean_difference(pixels_of(blurred, 15), pixels_of(plain, 15)), 0.3);
}

// Without the search for repeats, no orbit inside the unit circle is ever decided.
TEST(VideoWarnings, SayOnceThatPointsWereLeftUndecided) {
  const auto backend = make_cpu_backend();
  Video video{.fps = 2, .size = {4, 4}, .options = {.samples = 1, .interior_detection = false}};
  Scene scene = with_track("layer.1.colouring.offset", "{time = 0, value = 0}, {time = 1, value = 1}");
  scene.layers[0].content = FractalLayer{.c = {}};
  scene.view = {.span = Decimal::parse("2")};
  play_timeline(video, scene);
  FrameMaker maker(*backend, video, [](double) {});
  for (const int number : {0, 1}) maker.frame(number);
  EXPECT_THAT(maker.warnings(), testing::Contains(testing::HasSubstr("still undecided")).Times(1));
}

TEST(Sweeps, GoAtASteadyRateAndTheWholeWayRound) {
  const Video video{.kind = Video::Kind::sweep,
                    .scenes = {animated("layer.c = 1"), animated("layer.c = '2i'\nview.rotate = 320")},
                    .seconds = 1,
                    .fps = 5};
  const Scene scene = Storyboard(video).scene_of(1);
  EXPECT_EQ(scene.layers[0].as<FractalLayer>()->c.text(), "0.75+0.5i");
  EXPECT_EQ(scene.view.rotation_degrees, 80);
  EXPECT_TRUE(scene.timeline == Timeline());
}

TEST(Flights, RestAtEachKeyframeAndChangeTheRestHalfWay) {
  const std::vector scenes{
      animated("layer = { formula = 'z^2+c', c = 0, iterations = 100 }"),
      animated("layer = { formula = 'z^3+c', c = 3, iterations = 400 }\nview = { center = 1, span = 1e-9 }"),
      animated("layer = { formula = 'z^3+c', c = 3 }")};
  const Storyboard flight({.kind = Video::Kind::flight, .scenes = scenes, .seconds = 1, .fps = 17});
  const std::array shares{0.0, 1 / 24.0, 1 / 6.0, 1 / 3.0, 0.5, 2 / 3.0, 5 / 6.0, 23 / 24.0};
  for (int frame = 0; frame < std::ssize(shares); ++frame) {
    const Scene scene = flight.scene_of(frame);
    const FractalLayer& fractal = *scene.layers[0].as<FractalLayer>();
    EXPECT_NEAR(fractal.c.re.to_double(), 3 * shares[frame], 1e-11);
    EXPECT_NEAR(double(fractal.iterations.value()), 100 + 300 * shares[frame], 0.501);
    EXPECT_EQ(fractal.formula, frame < 4 ? "z^2+c" : "z^3+c");
    EXPECT_EQ(scene.view.span, flight_view(scenes[0].view, scenes[1].view, shares[frame]).span);
  }
  EXPECT_EQ(flight.scene_of(11).layers[0].as<FractalLayer>()->iterations, 400U);
  EXPECT_EQ(flight.scene_of(13).layers[0].as<FractalLayer>()->iterations, std::nullopt);
}

TEST(Flights, KeepTheirTurnsUnlessAllAreAsTheWindowLeavesThem) {
  const auto half_way = [](const std::vector<double>& keys, std::optional<Easing> easing = {}) {
    Video video{.kind = Video::Kind::flight, .easing = easing};
    for (const double degrees : keys) video.scenes.push_back({.view = {.rotation_degrees = degrees}});
    std::vector<double> middles;
    for (size_t leg = 0; leg + 1 < keys.size(); ++leg)
      middles.push_back(
          std::round(Storyboard(video).scene_at((double(leg) + 0.5) / double(keys.size() - 1)).view.rotation_degrees));
    return middles;
  };
  EXPECT_THAT(half_way({0, 120, 360, 720}), testing::ElementsAre(60, 240, 540));
  EXPECT_THAT(half_way({0, 120, -120, 0}), testing::ElementsAre(60, 180, 300));
  EXPECT_THAT(half_way({0, 200, 400, 600}, Easing::smooth), testing::ElementsAre(75, 300, 525));
}

}  // namespace
}  // namespace fieldscope
