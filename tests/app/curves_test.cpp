// Points, curves and flows in the real window and on the command line.
#include <gmock/gmock.h>

#include "app/window.h"

namespace fieldscope {
namespace {

class CurvesInTheWindow : public WindowTest {};

INSTANTIATE_TEST_SUITE_P(, CurvesInTheWindow, testing::Values("cpu", "cuda"),
                         [](const auto& test) { return test.param; });

// A span of 6 makes a pixel 0.01 across.
TEST_P(CurvesInTheWindow, ADraggedPointSetsItsSlidersAndLeavesTheView) {
  open({"--plot=(a, b); (2cos c, 2sin c)", "--set=c=0", "--center=0,0", "--span=6"});
  drag("650 230", "400 380");
  drag("750 330", "550 100");
  const Scene scene = saved_scene();
  EXPECT_EQ(parameter_value(scene, "a").to_double(), -1.5);
  EXPECT_EQ(parameter_value(scene, "b").to_double(), -0.5);
  EXPECT_NEAR(parameter_value(scene, "c").to_double(), 1.57, 0.005);
  expect_center(0, 0);
}

TEST_P(CurvesInTheWindow, AClickStartsASolutionWhichCanBeDraggedAndUndone) {
  open({"--plot=x' = y; y' = -x", "--center=0,0", "--span=6"});
  click("650 280");
  expect("plot", "x' = y; y' = -x; (1, 0.5)");
  input_and_rest("mousemove 600 400");
  drag("650 280", "500 130");
  expect("plot", "x' = y; y' = -x; (-0.5, 2)");
  drag("700 500", "700 400");
  expect_center(0, -1);
  input_and_rest("key ctrl+z");
  input_and_rest("key ctrl+z");
  expect("plot", "x' = y; y' = -x; (1, 0.5)");
}

TEST_P(CurvesInTheWindow, TypingDecidesTheKindAndACurveCanBeTraced) {
  open({"--plot=y = 9", "--center=0,0", "--span=6"});
  for (const char* text : {"dy/dx = k y", "(2cos t, sin t)"}) {
    input_and_rest("key n");
    type(text);
    input_and_rest("key Return");
  }
  click("550 230");
  expect_that("marks", [](const std::string& marks) { return marks.find("maximum (0, 1)") != std::string::npos; });
  const Scene scene = saved_scene();
  EXPECT_EQ(std::get<FlowLayer>(scene.layers.at(1).content).formula, "dy/dx = k y");
  EXPECT_EQ(std::get<CurveLayer>(scene.layers.at(2).content).formula, "(2cos t, sin t)");
  EXPECT_EQ(scene.parameters.size(), 1U);
}

TEST_P(CurvesInTheWindow, ALessonTakesClicksAndDrags) {
  open({"--lesson=phase", "--center=0,0", "--span=6"});
  drag("450 130", "450 230");
  click("650 430");
  expect("plot", "dy/dx = x - y; y(-1) = 1; y(1) = -1");
}

using FlowCommands = ProgramTest;

TEST_F(FlowCommands, OptionsReachTheSavedSceneOrAreRefused) {
  const Arguments render{"render", "--size=64x48", "-o", "flow.png", "--no-arrows", "--solutions=3", "--line-width=4"};
  const auto with = [&](std::initializer_list<std::string> more) {
    Arguments all = render;
    all.insert(all.end(), more);
    return fieldscope(all);
  };
  ASSERT_EQ(with({"--plot=y' = y"}).status, 0);
  const FlowLayer saved = std::get<FlowLayer>(open_file("flow.png", {64, 48}).scene.value().layers.at(0).content);
  EXPECT_EQ(saved,
            (FlowLayer{.formula = "y' = y", .colour = saved.colour, .line_width = 4, .arrows = false, .solutions = 3}));
  EXPECT_THAT(with({"--plot=y = x"}).output, testing::HasSubstr("options of flows need one"));
  EXPECT_EQ(with({"--plot=y' = y", "--particles=4000001"}).status, 2);
}

}  // namespace
}  // namespace fieldscope
