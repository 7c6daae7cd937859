#include <gtest/gtest.h>

#include <complex>
#include <format>
#include <numbers>
#include <random>

#include "core/math/big_float.h"
#include "core/render/palette.h"
#include "core/timeline/fade.h"
#include "core/timeline/keyframes.h"
#include "core/timeline/route.h"
#include "support/timelines.h"

namespace fieldscope {
namespace {

using Point = std::complex<double>;

Point point_of(const DecimalComplex& value) { return {value.re.to_double(), value.im.to_double()}; }
DecimalComplex exactly(Point point) { return {Decimal::from_double(point.real()), Decimal::from_double(point.imag())}; }
double a_at(const Scene& scene, double time) { return parameter_value(scene_at_time(scene, time), "a").to_double(); }

TEST(Easings, MatchTheirClosedForms) {
  const auto ease = [](double u) {
    return u < 0.25 ? 8 * u * u / 3 : u < 0.75 ? (8 * u - 1) / 6 : 1 - 8 * (1 - u) * (1 - u) / 3;
  };
  const std::pair<std::string, std::function<double(double)>> forms[] = {
      {"linear", [](double u) { return u; }},
      {"Smooth", [](double u) { return 3 * u * u - 2 * u * u * u; }},
      {"ease", ease},
      {"ease in", [](double u) { return u * u; }},
      {"ease_out", [](double u) { return 1 - (1 - u) * (1 - u); }},
      {"hold", [](double u) { return std::floor(u); }}};
  for (const auto& [name, form] : forms) {
    const Scene scene = with_track("a", "{time = 1, value = 2, easing = '" + name + "'}, {time = 5, value = -4}");
    for (int step = -2; step <= 22; ++step)
      EXPECT_NEAR(a_at(scene, 1 + step / 5.0), 2 - 6 * form(std::clamp(step / 20.0, 0.0, 1.0)), 1e-11) << name << step;
  }
}

TEST(Paths, PassThroughTheirKeysWithContinuousVelocity) {
  constexpr double dt = 1e-6;
  std::mt19937 random(18);
  std::uniform_real_distribution<double> any(-2, 2), gap(0.3, 3);
  for (int trial = 0; trial < 30; ++trial) {
    Track track;
    for (double time = 0; track.keys.size() < 6; time += gap(random)) {
      // A smooth leg must also join a leg of any other easing.
      const Easing easing = track.keys.size() == 2 ? Easing(trial % 5) : Easing::smooth;
      track.keys.push_back({time, exactly({any(random), trial % 2 == 0 ? 0 : any(random)}), easing});
    }
    const auto at = [&](double time) { return point_of(std::get<DecimalComplex>(value_at(track, {}, time))); };
    for (const Keyframe& key : track.keys) {
      EXPECT_TRUE(value_at(track, {}, key.time) == key.value);
      const Point in = (at(key.time) - at(key.time - dt)) / dt, out = (at(key.time + dt) - at(key.time)) / dt;
      EXPECT_LT(std::abs(in - out), 1e-3) << trial << " at " << key.time;
    }
  }
}

TEST(Paths, ARealNumberFlowsThroughAKeyButNeverPassesOne) {
  const Scene scene = with_track("a",
                                 "{time = 0, value = 0}, {time = 1, value = 0.01}, {time = 2, value = 5}, {time = 9, "
                                 "value = 6}, {time = 10, value = 6}");
  for (int step = 0; step < 200; ++step) EXPECT_LE(a_at(scene, step / 20.0), a_at(scene, (step + 1) / 20.0)) << step;
  EXPECT_EQ(a_at(scene, 9.5), 6);
  EXPECT_GT(a_at(scene, 2.01) - a_at(scene, 1.99), 0.02 / 7);
}

TEST(Paths, ALoopIsSmoothAtItsSeam) {
  Scene scene = with_track("c",
                           "{time = 0, value = 1}, {time = 1, value = 'i'}, {time = 2, value = -1}, {time = 3, value = "
                           "'-i'}, {time = 4, value = 1}");
  scene.timeline.repeat = Repetition::loop;
  const auto at = [&](double time) { return point_of(fractal_at(scene, time).c); };
  EXPECT_LT(std::abs((at(1e-5) - at(0)) / 1e-5 - Point(0, 1)), 1e-3);
  EXPECT_LT(std::abs((at(4) - at(4 - 1e-5)) / 1e-5 - Point(0, 1)), 1e-3);
  EXPECT_DOUBLE_EQ(time_after(scene.timeline, 9), 1);
  scene.timeline.repeat = Repetition::bounce;
  EXPECT_DOUBLE_EQ(time_after(scene.timeline, 5), 3);
}

TEST(Paths, KeepEveryDigitOfANumberAndMoveASpanByRatios) {
  const std::string stem = "0." + std::string(300, '7');
  const Scene scene = with_track("c", "{time = 0, value = '" + stem + "1'}, {time = 2, value = '" + stem + "5'}");
  EXPECT_EQ(fractal_at(scene, 1).c.re.text(), stem + "3");
  const Scene zoom = with_track("view.span", "{time = 0, value = 1, easing = 'linear'}, {time = 2, value = '1e-2000'}");
  EXPECT_NEAR(log2_of(scene_at_time(zoom, 1).view.span), -1000 * std::log2(10), 1e-9);
}

TEST(Paths, StayWithinLimitsAndSteps) {
  const Scene swing =
      with_track("layer.1.colouring.density",
                 "{time = 0, value = 9, easing = 'linear'}, {time = 0.1, value = 1}, {time = 5, value = 1}");
  EXPECT_EQ(fractal_at(swing, 1).colouring.density, 0);
  Scene steps = with_track("a", "{time = 0, value = 0, easing = 'linear'}, {time = 1, value = 1}");
  steps.parameters.at(0).step = 0.1;
  EXPECT_EQ(parameter_value(scene_at_time(steps, 0.32), "a").text(), "0.3");
}

TEST(Rotations, KeepTheirTurns) {
  for (const std::string path : {"view", "view.rotate"}) {
    std::string keys;
    for (const int degrees : {0, 120, 360, 720})
      keys += std::format("{{time = {}, {} = {}}},", degrees / 120, path == "view" ? "rotate" : "value", degrees);
    const Scene scene = with_track(path, keys);
    const auto degrees_at = [&](double time) { return scene_at_time(scene, time).view.rotation_degrees; };
    for (int step = 0; step < 60; ++step) EXPECT_LT(degrees_at(step / 10.0), degrees_at((step + 1) / 10.0)) << step;
    EXPECT_NEAR(degrees_at(2), 240, 1e-9);
    EXPECT_EQ(degrees_at(6), 720);
  }
}

TEST(Routes, TheCardioidIsItsClosedForm) {
  const Scene scene =
      with_track("c", "{time = 0, value = 0, easing = 'linear'}, {time = 60, value = 1}", "along = 'Cardioid'");
  for (int time = 0; time < 60; ++time) {
    const double angle = 2 * std::numbers::pi * time / 60;
    const Point c = point_of(fractal_at(scene, time).c);
    EXPECT_LT(std::abs(c - (0.25 + std::polar((1 - std::cos(angle)) / 2, angle))), 1e-14) << time;
    EXPECT_NEAR(turns_round_cardioid({c.real(), c.imag()}), time / 60.0, 1e-7);
  }
  EXPECT_EQ(fractal_at(scene, 30).c.text(), "-0.75+0i");
}

TEST(Routes, ACurveHasTheDigitsThatTheViewNeeds) {
  Scene scene = with_track("c", "{time = 0, value = 0, easing = 'linear'}, {time = 1, value = 1}",
                           "along = '1/3 + 1e-50 exp(pi i t)'");
  scene.view.span = Decimal::parse("1e-50");
  EXPECT_EQ(fractal_at(scene, 0.5).c.im.text(), "1e-50");
  EXPECT_TRUE(fractal_at(scene, 0).c.re.text().starts_with("0." + std::string(49, '3') + "4333"));
}

// A tour that goes deep, sideways while deep, deeper, far away, and then only pans.
std::vector<View> tour(int depth) {
  const auto view = [](const std::string& center, const std::string& span, double degrees) {
    return View{.center = DecimalComplex::parse(center), .span = Decimal::parse(span), .rotation_degrees = degrees};
  };
  const std::string stem = "-0." + std::string(depth, '6'), span = std::format("1e-{}", depth);
  return {view("0", "3", 0),
          view(stem + "1+0.25i", span, 30),
          view(stem + "9+0.25i", span, 50),
          view(stem + "73+0.25i", std::format("1e-{}", 2 * depth), 400),
          view("0.3-0.5i", "0.01", 400),
          view("0.305-0.5i", "0.01", 0),
          view("0.305-0.49i", "0.01", 0)};
}

TEST(ViewPaths, PassThroughTheirKeysWithContinuousVelocityAtAnyDepth) {
  constexpr Size size{1000, 1000};
  constexpr double dt = 1e-7;
  for (const int depth : {2, 30, 2000}) {
    Track track;
    for (const View& view : tour(depth)) track.keys.push_back({double(track.keys.size() * track.keys.size()), view});
    track.keys[4].easing = Easing::linear;
    const auto at = [&](double time) { return std::get<View>(value_at(track, {}, time)); };
    for (const Keyframe& key : track.keys) EXPECT_TRUE(value_at(track, {}, key.time) == key.value);
    // How fast the middle of the picture and a corner move, in pixels a second.
    const auto velocities = [&](double time, double step) {
      const PixelMap map = pixel_map(at(time + step), size, at(time), size);
      return std::array{(map(middle_of(size)) - middle_of(size)) / step, map({0, 0}) / step};
    };
    for (int step = 0; step <= 144; ++step) {
      const auto in = velocities(step / 4.0, -dt), out = velocities(step / 4.0, dt);
      for (const size_t point : {0U, 1U})
        EXPECT_LT(length_of(in[point] - out[point]), 0.1 * depth + 0.005 * length_of(in[1]))
            << depth << " at " << step / 4.0;
    }
    EXPECT_GT(length_of(velocities(25, dt)[0]), 10);
  }
}

TEST(ViewPaths, NeverLoseSightOfBothEnds) {
  constexpr Size size{100, 100};
  Track track;
  for (const View& view : tour(500)) track.keys.push_back({double(track.keys.size()), view});
  for (int step = 0; step < 600; ++step) {
    const View view = std::get<View>(value_at(track, {}, step / 100.0));
    const auto distance = [&](int key) {
      return length_of(pixel_of(view, size, std::get<View>(track.keys[key].value).center) - middle_of(size));
    };
    EXPECT_LT(std::min(distance(step / 100), distance(step / 100 + 1)), 75) << step;
  }
}

TEST(ViewPaths, AStraightZoomIsSteadyAndKeepsItsCentre) {
  const std::string center = "-1." + std::string(900, '4') + "+0.1i";
  const Scene scene = with_track(
      "view", "{time = 0, center = '" + center + "', span = 1, easing = 'linear'}, {time = 8, span = '1e-800'}");
  for (int time = 0; time <= 8; ++time) {
    EXPECT_EQ(scene_at_time(scene, time).view.center.text(), center);
    EXPECT_NEAR(log2_of(scene_at_time(scene, time).view.span), -100 * time * std::log2(10), 1e-9);
  }
}

TEST(Fades, BlendAllFourChannelsAndMoveStopsThatCorrespond) {
  const KeyColours from{"dusk", {{0.2, {0, 0, 0, 255}}, {0.6, {9, 80, 200, 0}}}};
  const KeyColours to{"dusk", {{0.8, {9, 80, 200, 100}}, {0.4, {255, 255, 255, 55}}}};
  const std::vector<GradientStop> stops = faded(from, to, 0.5).gradient;
  ASSERT_EQ(stops.size(), 2U);
  EXPECT_DOUBLE_EQ(stops[0].position, 0.3);
  // Half of Oklab's lightness is an eighth of the light.
  EXPECT_TRUE(stops[0].colour == (Rgba{99, 99, 99, 155}));
  EXPECT_TRUE(stops[1].colour == (Rgba{9, 80, 200, 50}));
}

TEST(Fades, LeaveAndReachUnlikeGradientsWithoutAJump) {
  const Scene scene = with_track(
      "layer.1.colouring.gradient",
      "{time = 0, palette = 'lagoon', easing = 'linear'}, {time = 1, gradient = [{position = 0.3, colour = '#f00'}, "
      "{position = 0.3, colour = '#00f'}, {position = 0.9, colour = '#fff'}]}");
  const auto colours = [&](double time) { return sample_colouring(fractal_at(scene, time).colouring, 97); };
  for (const auto& [end, near] : {std::pair(0.0, 0.001), std::pair(1.0, 0.999)}) {
    const std::vector<Light> own = colours(end), other = colours(near);
    for (size_t at = 0; at < own.size(); ++at)
      EXPECT_LT(
          std::abs(own[at].r - other[at].r) + std::abs(own[at].g - other[at].g) + std::abs(own[at].b - other[at].b),
          0.04)
          << end << at;
  }
  EXPECT_TRUE(fractal_at(scene, 0).colouring.gradient.empty());
}

}  // namespace
}  // namespace fieldscope
