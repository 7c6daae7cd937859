#include "app/window.h"

#include <gmock/gmock.h>

#include "core/base/stopwatch.h"

namespace fieldscope {
namespace {

INSTANTIATE_TEST_SUITE_P(, WindowTest, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

// A span of 3 makes a pixel 0.005 across.
TEST_P(WindowTest, ThePointerPansAndZooms) {
  open({"--span=3", "--samples=1", "--iterations=50"});
  expect("present", uses_cuda() && given_display() != nullptr ? "interop" : "copy");
  input("mousedown 1 mousemove 570 340 mousemove 650 370 mouseup 1");
  expect_center(-0.5, 0.2);
  input("click 4 click 4");  // About the origin, which the drag left under the pointer.
  expect("span", 1.5);
  expect_center(-0.25, 0.1);
  input("mousemove 550 330 mousedown 3 mousemove 576 360 mousemove 650 450 mouseup 3");
  expect("span", 0.3);
  expect_center(-0.125, -0.05);
}

TEST_P(WindowTest, KeysMoveAndResetTheView) {
  open({"--span=3", "--samples=1", "--iterations=50"});
  input("key Right Up Up");
  expect_center(0.24, 0.48);
  input("key plus plus plus minus");
  expect("span", 1.5);
  input("key bracketright bracketright bracketright bracketleft");
  expect("rotate", 10.0, 0);
  input("key Home");
  expect("center", "0,0");
  expect("span", "2.4");
  expect("rotate", 0.0, 0);
}

TEST_P(WindowTest, ASliderAndExactEntrySetC) {
  open({"--julia=0+0.25i", "--samples=1", "--iterations=50"});
  input("mousemove 205 200 mousedown 1 mousemove 150 200 mousemove 20 200 mouseup 1");
  expect("julia", "-2+0.25i");
  input("mousemove 200 172 click 1");
  type("0.1234567890123456789012345 - i");
  input("key Return");
  expect("julia", "0.1234567890123456789012345-1i");
  input("mousemove 150 172 click 1");
  type("nonsense");
  input("key Return mousemove 550 330 click 4 click 4");
  expect("span", 1.2);
  expect("julia", "0.1234567890123456789012345-1i");
  input("mousemove 150 172 click 1");
  type("1/4 + i cos(pi/3)");
  input("key Return");
  expect("julia", "0.25+0.5i");
}

TEST_P(WindowTest, ThePictureFollowsTypingAndOutlivesAMistake) {
  open({"--field=x", "--samples=1"});
  input_and_rest("key n");
  type("x^2+y^2-k=4");
  expect("plot", "x^2+y^2-k=4");
  expect("set k", "1");
  expect("field", "x");
  type("+*");
  input("key Return click 4 click 4");
  expect("span", 6);
  expect("plot", "x^2+y^2-k=4");
}

// The period-3 nucleus on the real axis is the real root of c^3 + 2c^2 + c + 1.
TEST_P(WindowTest, FliesToAMinibrot) {
  open({"--mandelbrot", "--center=-1.757,0.001", "--span=0.1", "--samples=1", "--iterations=200"});
  input("key m");
  expect_center(-1.7548776662466927, 0);
}

// At a span of 3 in 600 pixels, the pointer goes to i, and then to the minibrot of period 4 at -0.1565+1.0322i.
TEST_P(WindowTest, SearchesAtThePointer) {
  open({"--mandelbrot", "--center=0,0", "--span=3", "--samples=1", "--iterations=50"});
  input_and_rest("mousemove 551 131");
  input("key u");
  expect("found", "Misiurewicz point of preperiod 2 and period 2");
  expect_center(0, 1);
  input_and_rest("mousemove 519 324");
  input("key m");
  expect_center(-0.1565201668337551, 1.0322471089228318);
}

TEST_P(WindowTest, FollowsItsSizeAndThenSleeps) {
  open({"--samples=1", "--iterations=50"});
  input("getwindowfocus -f windowsize 701 503");
  expect("width", 701 - panel_width);
  expect("height", 447);
  input("key h");
  expect("width", 701);
  for (const auto& [way_in, way_out] : {std::pair("key F11", "key F11"), std::pair("key F5", "key Escape")}) {
    input(way_in);
    expect_that("width", [](const std::string& width) { return std::stoi(width) >= 1280; });
    input(way_out);
    expect("width", 701);
  }

  long ticks = -1;
  Stopwatch quiet;
  EXPECT_TRUE(eventually([&] {
    if (std::exchange(ticks, cpu_ticks()) != ticks) quiet = {};
    return quiet.elapsed_ms() > 1000;
  })) << "the window never stops using the CPU";
}

// The home view takes hours, so the window can rest only if it answers the keys and drops that work.
TEST_P(WindowTest, AnswersInputDuringEndlessWork) {
  open({"--julia=-0.390541-0.586788i", "--iterations=4e9", "--center=0,3", "--span=0.3", "--samples=1"});
  input("key Home");
  const long before = cpu_ticks();
  ASSERT_TRUE(eventually([&] { return cpu_ticks() > before + 100; }));
  input_and_rest("key Escape");
  EXPECT_NE(stat("center"), "0,0");
}

TEST_P(WindowTest, ShowsThePixelsThatRenderWrites) {
  const Arguments scene{"--field=sin(x)+y", "--range=-5,5", "--plot=y=x^2", "--colour-bar=inside"};
  Arguments reference = scene;
  reference.insert(reference.begin(), {"render", "--backend", GetParam(), "--size=500x600", "-o", "render.png"});
  ASSERT_EQ(fieldscope(reference).status, 0);
  const Picture expected = read_png("render.png");

  for (const char* present : {"--present=auto", "--present=copy"}) {
    Arguments arguments = with_test_options(scene);
    arguments.insert(arguments.end(), {present, "--screenshot=window.png"});
    const Outcome outcome = fieldscope(arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.output;
    const Picture window = read_png("window.png");
    ASSERT_EQ(window.size, (Size{800, 656}));
    int different = 0;
    for (int y = 0; y < picture_size.height; ++y) {
      for (int x = 0; x < picture_size.width; ++x)
        different += window.at(x + panel_width, y + menu_height) == expected.at(x, y) ? 0 : 1;
    }
    EXPECT_EQ(different, 0) << present;
  }
  EXPECT_EQ(stat("present"), "copy");
}

}  // namespace
}  // namespace fieldscope
