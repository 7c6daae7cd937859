// The timeline, through the commands and the window.
#include <gmock/gmock.h>

#include <fstream>

#include "app/window.h"
#include "core/files/tracks.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

constexpr const char* rising_line = R"(
axes = false
grid = false
parameters.a = 0
layer.formula = "y < a"
timeline.repeat = "loop"
timeline.track = { path = "a", key = [{ time = 0, value = 0, easing = "linear" }, { time = 1, value = 4 }] })";

class TimelineCommands : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    std::ofstream("line.toml") << rising_line;
  }
  std::string output_of(Arguments arguments, int status = 0) const {
    arguments.insert(arguments.end(), {"--backend=cpu", "--size=24x24"});
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.output;
    return outcome.output;
  }
  static std::string a_in(const char* file) {
    return parameter_value(open_file(file, {8, 8}).scene.value(), "a").text();
  }
};

TEST_F(TimelineCommands, AVideoPlaysWhatRenderDrawsAtEachTime) {
  output_of({"video", "line.toml", "--fps=4", "-o", "frames"});
  EXPECT_FALSE(std::filesystem::exists("frames/frame-000004.png"));
  EXPECT_EQ(a_in("frames/frame-000003.png"), "3");
  // A frame carries the whole timeline, and a loop goes on.
  output_of({"render", "frames/frame-000001.png", "--time=1.75", "-o", "still.png"});
  EXPECT_EQ(a_in("still.png"), "3");
  EXPECT_TRUE(read_png("still.png").pixels == read_png("frames/frame-000003.png").pixels);
  EXPECT_FALSE(read_png("still.png").pixels == read_png("frames/frame-000001.png").pixels);

  output_of({"video", "line.toml", "--fps=4", "--seconds=2", "--there-and-back", "-o", "both"});
  EXPECT_EQ(a_in("both/frame-000005.png"), "3");
  output_of({"video", "line.toml", "--sweep=a=10:14", "--easing=ease-in", "--seconds=1", "--fps=3", "-o", "swept"});
  EXPECT_EQ(a_in("swept/frame-000001.png"), "11");
}

TEST_F(TimelineCommands, ASweepOfCMovesTheFractalThatAColouringIsLinkedTo) {
  std::ofstream("linked.toml") << "layer = [{ c = 0, visible = false }, { linked = true }]";
  output_of({"video", "linked.toml", "--sweep=c=1:2", "--seconds=1", "--fps=3", "-o", "frames"});
  const Scene middle = open_file("frames/frame-000001.png", {8, 8}).scene.value();
  EXPECT_EQ(middle.layers[0].as<FractalLayer>()->c.re.text(), "1.5");
  EXPECT_THAT(output_of({"video", "linked.toml", "--sweep=layer.2.c=1:2", "-o", "a"}, 2), HasSubstr("no 'layer.2.c'"));
}

TEST_F(TimelineCommands, SayWhatTheyCannotDo) {
  EXPECT_THAT(output_of({"render", "--time=1", "-o", "a.png"}, 2), HasSubstr("has a timeline"));
  EXPECT_THAT(output_of({"video", "line.toml", "--time=1", "-o", "a"}, 2), HasSubstr("--frames"));
  EXPECT_THAT(output_of({"video", "line.toml", "--easing=hold", "-o", "a"}, 2), HasSubstr("--easing needs"));
  EXPECT_THAT(output_of({"video", "line.toml", "--shutter=361", "-o", "a"}, 2), HasSubstr("0 to 360"));
  EXPECT_THAT(output_of({"video", "line.toml", "--zoom", "-o", "a"}, 2), HasSubstr("nowhere to zoom"));
  EXPECT_THAT(output_of({"video", "line.toml", "--set=a=2", "--fps=2", "-o", "a"}), HasSubstr("moves parameters.a"));
  EXPECT_THAT(output_of({"video", "line.toml", "--set=a=2", "--fps=2", "--sub-frames=3", "-o", "a"}, 2),
              HasSubstr("shutter 180 in 3 sub-frames"));
}

// The strip's lower rows keep their places as tracks are added. It shows 10 s, from x = 180 to 774.
class TimelineWindow : public WindowTest {};
INSTANTIATE_TEST_SUITE_P(, TimelineWindow, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

TEST_P(TimelineWindow, KeysAreSetScrubbedMovedUndoneAndPlayed) {
  open({"--plot=y=a", "--samples=1", "--no-axes", "--no-grid"});
  input_and_rest("key k");
  expect("time", 0.0);
  click("299 548");
  expect("time", 2);
  enter("235 173", "5");
  input_and_rest("mousemove 550 200 key k");
  expect_that("thumbnails", [](const std::string& count) { return std::stoi(count) >= 8; });

  drag("200 525", "239 525");
  expect("time", 1);
  expect("set a", 3);
  drag("299 584", "418 584");
  expect("time", 4);
  ASSERT_EQ(saved_scene().timeline.tracks.size(), 2U);
  click("239 525");
  expect("set a", 1 + 4 * (3.0 / 16 - 2.0 / 64));
  input_and_rest("key ctrl+z");
  input_and_rest("key ctrl+z");
  expect("set a", 3);

  input("key space");
  expect("time", 2);
  expect("set a", 5);
  const Scene saved = saved_scene();
  EXPECT_EQ(saved.timeline.length(), 2);
  EXPECT_EQ(parameter_value(scene_at_time(saved, 0), "a").text(), "1");
}

TEST_P(TimelineWindow, AKeyThatWasUndoneCanBeSetAgain) {
  open({"--plot=y=a", "--samples=1", "--no-axes", "--no-grid"});
  input_and_rest("key k");
  click("299 548");
  enter("235 173", "5");
  expect("set a", 5);
  for (const char* keys : {"mousemove 550 200 key k", "key ctrl+z", "key k"}) input_and_rest(keys);
  click("239 525");
  expect("set a", 3);
}

TEST_P(TimelineWindow, AppendedViewsKeepTheirTurns) {
  open({"--plot=y=x", "--samples=1", "--no-axes", "--no-grid", "--rotate=175"});
  input_and_rest("key k");
  input("key bracketright bracketright");
  expect("rotate", 185);
  input("key shift+k");
  expect("time", 2);
  click("239 548");
  expect("rotate", 180);
}

TEST_P(TimelineWindow, TheDialogExportsItWithBlur) {
  std::ofstream("line.toml") << rising_line;
  open_wide({"line.toml", "--samples=1"});
  input_and_rest("key j");
  input_and_rest("key ctrl+e");
  click("1075 79");  // Timeline.
  enter("1000 135", "4");
  enter("1000 191", "24x24");
  click("1080 275");  // Frames.
  click("900 303");   // Motion blur.
  click("950 420");
  ASSERT_TRUE(eventually([] { return std::filesystem::exists("fieldscope/frame-000003.png"); }));
  EXPECT_THAT(read_file("fieldscope/fieldscope-job.txt"),
              testing::AllOf(HasSubstr("timeline of 4 frames"), HasSubstr("shutter 180 in 8 sub-frames")));
}

}  // namespace
}  // namespace fieldscope
