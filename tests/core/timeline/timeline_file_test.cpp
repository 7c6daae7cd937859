#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/cloud/tone.h"
#include "core/files/lesson_file.h"
#include "core/files/scene_file.h"
#include "core/scene/layers.h"
#include "support/pictures.h"
#include "support/timelines.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

constexpr const char* every_kind_of_track = R"(
view.transform.yy = -1
layer = [{ formula = "z^2 + c" }, { formula = "y = a x" }]
[timeline]
seconds = 12.5
repeat = "Bounce"
time = 3
[[timeline.track]]
path = "view"
key = [{ time = 4, center = "0.1234567890123456789012345678901234567890+i", span = "1e-35", rotate = 720 },
       { time = 0, transform = { yy = 1 }, width = 2, easing = "hold" }]
[[timeline.track]]
path = "c"
along = "cardioid"
key = { time = 0, value = 0.25 }
[[timeline.track]]
path = "a"
key = [{ time = 0, value = 1 }, { time = 1e-3, value = -2, easing = "ease-in" }]
[[timeline.track]]
path = "Layer.2.line-width"
key = [{ time = 0, value = 1, easing = "linear" }, { time = 10, value = 11 }]
[[timeline.track]]
path = "layer.1.coloring.gradient"
key = [{ time = 0, gradient = ["#102030", "#ffffff80", "#000"] }, { time = 2, palette = "ember" }]
)";

TEST(TimelineFiles, ComeBackAsTheyWere) {
  const Scene scene = animated(every_kind_of_track);
  ASSERT_EQ(scene.timeline.tracks.size(), 5U);
  EXPECT_EQ(scene.timeline.repeat, Repetition::bounce);
  EXPECT_EQ(scene_at_time(scene, 4).view.center.re.text(), "0.123456789012345678901234567890123456789");
  EXPECT_TRUE(animated(scene_to_toml(scene)) == scene) << scene_to_toml(scene);
  EXPECT_THAT(scene_to_toml(Scene()), testing::Not(HasSubstr("timeline")));
}

TEST(TimelineFiles, TracksFollowTheirLayers) {
  Scene scene = animated(every_kind_of_track);
  std::swap(scene.layers[0], scene.layers[1]);
  scene.layers.insert(scene.layers.begin(), {PlotLayer{.formula = "y = 1"}});
  for (const Scene& one : {scene, animated(scene_to_toml(scene))}) {
    const Scene moment = scene_at_time(one, 5);
    EXPECT_EQ(moment.layers[0].as<PlotLayer>()->line_width, PlotLayer().line_width);
    EXPECT_EQ(moment.layers[1].as<PlotLayer>()->line_width, 6);
    EXPECT_EQ(moment.layers[2].as<FractalLayer>()->c.text(), "0.25+0.5i");
  }
  scene.layers.pop_back();
  EXPECT_EQ(animated(scene_to_toml(scene)).timeline.tracks.size(), 3U);
}

constexpr const char* two_colourings = R"(
layer = [{ c = 0 }, { linked = true, colouring.outside = "k count" }]
timeline.track = [{ path = "c", key = [{ time = 0, value = 0 }, { time = 2, value = "2i" }] },
                  { path = "k", key = [{ time = 0, value = 1 }, { time = 2, value = 5 }] },
                  { path = "layer.1.opacity", key = [{ time = 0, value = 1 }, { time = 2, value = 0 }] }])";

TEST(TimelineFiles, LinkedFractalsMoveTogether) {
  const Scene moment = scene_at_time(animated(two_colourings), 1);
  for (const FractalLayer* fractal : layers_of<FractalLayer>(moment)) EXPECT_EQ(fractal->c.im.text(), "1");
  EXPECT_EQ(parameter_value(moment, "k").text(), "3");
  EXPECT_THAT([] { animated(replaced(two_colourings, "\"c\"", "\"layer.2.c\"")); },
              testing::ThrowsMessage<BadInput>(HasSubstr("linked")));
}

TEST(TimelineFiles, ACopyGetsTheTracksThatItCanUse) {
  Scene scene = animated(two_colourings);
  copy_tracks(scene, 0, 1);
  EXPECT_EQ(scene.timeline.tracks.size(), 4U);
  EXPECT_EQ(scene_at_time(scene, 1).layers[1].opacity, 0.5);
}

TEST(TimelineFiles, AColouringKeepsMovingWhenItsFractalIsRemoved) {
  Scene scene = animated(two_colourings);
  hand_over_orbits(scene, scene.layers[0]);
  scene.layers.erase(scene.layers.begin());
  scene = animated(scene_to_toml(scene));
  EXPECT_EQ(fractal_at(scene, 1).c.im.text(), "1");
  EXPECT_EQ(scene_at_time(scene, 1).layers[0].opacity, 1);
}

TEST(TimelineFiles, ACloudsColoursFadeFromEndToEnd) {
  const Scene scene = animated(R"(
      layer.kind = "cloud"
      timeline.track.path = "layer.1.gradient"
      timeline.track.key = [{ time = 0, palette = "ember" }, { time = 1, gradient = ["#fff", "#f00", "#003"] }])");
  const auto colours = [&](double time) {
    return cloud_colours(std::get<CloudLayer>(scene_at_time(scene, time).layers[0].content), 50);
  };
  for (const auto& [key, near] : {std::pair(0.0, 1e-3), std::pair(1.0, 0.999)}) {
    const std::vector<Light> there = colours(key), beside = colours(near);
    for (size_t at = 0; at < there.size(); ++at)
      EXPECT_LE(difference(to_rgba(there[at]), to_rgba(beside[at])), 4) << key << ", " << at;
  }
  EXPECT_NEAR(to_rgba(colours(0.5)[0]).g, 120, 20);
}

// So a new key of a scene needs no code here.
TEST(TimelineFiles, EveryNumberCanHaveATrack) {
  Scene model = animated(
      "parameters.a = 1\nlayer = [{ colouring.gradient = ['#fff'] }, { formula = 'y = a' }, { formula = 'x y', range = "
      "[-9, 9] },"
      " { formula = '(t, t)' }, { formula = 'dy/dx = y' }, { kind = 'cloud' }, { linked = true }]");
  identify_layers(model);
  int tried = 0;
  for (const SceneNumber& number : numbers_of(model)) {
    if (number.path.ends_with("cycle_speed")) continue;
    const std::string value = number.limits.highest < 2 ? "0.75" : "2";
    Scene scene = model;
    TomlNode keys =
        parse_toml("timeline.track = { path = '" + number.path + "', key = { time = 0, value = " + value + " } }");
    scene = scene_at_time(animated(scene_to_toml(read_scene(keys, scene))), 1);
    EXPECT_EQ(find_number(scene, number.path).value().get().value().re.text(), value) << number.path;
    ++tried;
  }
  EXPECT_GT(tried, 30);
}

TEST(TimelineFiles, DamageIsRefusedByPlaceAndCause) {
  const std::array<const char*, 4> cases[] = {
      {"q", "{time = 0, value = 1}", "", "no 'q' to move; it has view"},
      {"layer.2.c", "{time = 0, value = 1}", "", "no 'layer.2.c'"},
      {"layer.1.colouring.cycle_speed", "{time = 0, value = 1}", "", "one speed"},
      {"a", "", "", "at least one key"},
      {"a", "{value = 1}", "", "'time' is missing"},
      {"a", "{time = 1}", "", "'value' is missing"},
      {"a", "7", "", "expected a table"},
      {"a", "{time = -1, value = 1}", "", "is not from 0 to 36000"},
      {"a", "{time = nan, value = 1}", "", "not a number"},
      {"a", "{time = 0, value = '1e400'}", "", "is not from"},
      {"a", "{time = 1, value = 1}, {time = 1, value = 2}", "", "a key at 1 s already"},
      {"a", "{time = 1, value = 1, easing = 'bouncy'}", "", "ease-out"},
      {"layer.1.bailout", "{time = 0, value = 0}", "", "layer.1.bailout"},
      {"layer.1.bailout", "{time = 0, value = '2+i'}", "", "not a real number"},
      {"layer.1.bailout", "{time = 0, value = 0.25}", "along = 'cardioid'", "the curve is complex"},
      {"view.span", "{time = 0, value = 0}", "", "above zero"},
      {"view", "{time = 0, span = -1}", "", "above zero"},
      {"view", "{time = 0}", "along = 't'", "only a number"},
      {"c", "{time = 0, value = 0}", "along = '1/t'", "no point at t = 0"},
      {"c", "{time = 0, value = 0}", "along = 'k t'", "no other letter"},
      {"layer.1.colouring.gradient", "{time = 0}", "", "'gradient' is missing"},
      {"layer.1.colouring.gradient", "{time = 0, palette = 'mud'}", "", "no palette 'mud'"},
      {"c", "{time = 0, value = 1}", "[[timeline.track]]\npath = 'layer.1.c'\nkey = {time = 0, value = 1}",
       "has a track already"}};
  for (const auto& one : cases) {
    EXPECT_THAT([&] { with_track(one[0], one[1], one[2]); },
                testing::ThrowsMessage<BadInput>(testing::AllOf(HasSubstr("line "), HasSubstr(one[3]))));
  }
  std::string keys;
  for (size_t key = 0; key <= Track::max_keys; ++key) keys += "{time = 0, value = 1},\n";
  EXPECT_THAT([&] { with_track("a", keys); }, testing::ThrowsMessage<BadInput>(HasSubstr("at most 1000")));
  EXPECT_THROW(animated("timeline = true"), BadInput);
  EXPECT_THAT(open_text("timeline.repaet = 'loop'", {8, 8}).warnings, testing::ElementsAre(HasSubstr("'repeat'")));
}

TEST(TimelineFiles, ALessonsStepMayHaveOneAndShowLaunchesByTheOlderKey) {
  EXPECT_TRUE(open_text("[[step]]\ntimeline = true", {8, 8}).lesson->steps.at(0).launches);
  const Scene scene = animated(every_kind_of_track);
  Scene still = scene;
  still.timeline = {};
  const Lesson lesson{.title = "Moving",
                      .steps = {{.scene = still}, {.scene = scene, .launches = true}, {.scene = still}}};
  const auto steps = open_text(lesson_to_toml(lesson, {}), {8, 8}).lesson->steps;
  EXPECT_TRUE(steps.at(1).scene == scene && steps.at(1).launches);
  EXPECT_TRUE(steps.at(2).scene == still);
}

}  // namespace
}  // namespace fieldscope
