// Reading off curves and formulas, through the real window and the command line.
#include "app/window.h"

namespace fieldscope {
namespace {

class ReadingOff : public WindowTest {};

INSTANTIATE_TEST_SUITE_P(, ReadingOff, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

// A span of 6 makes a pixel 0.01 across.
const Arguments parabola{"--plot=y = x^2 - 2", "--plot=y = x", "--center=0,0", "--span=6"};

TEST_P(ReadingOff, AClickedCurveIsTracedAndItsMarksSnap) {
  open(parabola);
  click("600 505");
  expect("marks",
         "Root (-1.414214, 0); Intersection (-1, -1); y-intercept, minimum (0, -2); Root (1.414214, 0); "
         "Intersection (2, 2)");
  expect("traced", "(0.5, -1.75)");
  input("mousemove 650 420");
  expect("traced", "(1, -1)");
  input("mousemove 695 325");
  expect("traced", "Root (1.414214, 0)");
  expect("center", "0,0");

  click("500 380");
  expect("marks", "Intersection (-1, -1); Root, y-intercept (0, 0); Intersection (2, 2)");
  click("450 100");
  expect("marks", "");
}

TEST_P(ReadingOff, ADragStillPansAndEscapeLetsGo) {
  open(parabola);
  input("mousemove 600 505 mousedown 1 mousemove 600 455 mousemove 600 405 mouseup 1");
  expect_center(0, -1);
  expect("marks", "");
  click("600 405");
  expect("traced", "(0.5, -1.75)");
  input("key Escape");
  expect("marks", "");
}

TEST_P(ReadingOff, ATypedExpressionShowsItsValue) {
  open(parabola);
  input_and_rest("key n");
  type("sqrt(2) a");
  expect("value", "= 1.41421356237");
  type(" x");
  expect("value", "");
  input_and_rest("key Return");
}

using PrintedValues = ProgramTest;

TEST_F(PrintedValues, NeedNoPicture) {
  const Outcome outcome = fieldscope({"render", "--plot=a pi", "--plot=y = x", "--set=a=2"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, "a pi = 6.28318530718\n");
}

}  // namespace
}  // namespace fieldscope
