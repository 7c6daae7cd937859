// The aids for exploring and teaching, driven through the real window.
#include "app/window.h"

namespace fieldscope {
namespace {

class Exploring : public WindowTest {
 protected:
  void expect_point(const std::string& key, double x, double y) const {
    expect_that(key, [&](const std::string& actual) {
      if (actual.empty() || actual == "mandelbrot") return false;
      const DecimalComplex point = DecimalComplex::parse(actual);
      return std::hypot(point.re.to_double() - x, point.im.to_double() - y) < 0.006;
    });
  }
};

INSTANTIATE_TEST_SUITE_P(, Exploring, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

// A span of 3 makes a pixel 0.005 across.
const Arguments mandelbrot{"--mandelbrot", "--center=0,0", "--span=3", "--samples=1", "--iterations=50"};

TEST_P(Exploring, TheInsetFollowsThePointerAndSwapsWithThePicture) {
  open(mandelbrot);
  input("key i mousemove 450 230");
  expect_point("inset", -0.5, 0.5);
  input("key x");
  expect_point("julia", -0.5, 0.5);
  expect("inset", "mandelbrot");
  // The inset is 230x172, and shows the view that the picture had.
  input("mousemove 656 520 mousedown 1 mousemove 673 532 mouseup 1");
  expect_point("julia", 0, 0);
  input("key i");
  expect("inset", "");
}

TEST_P(Exploring, AnOrbitTellsItsFateAndCanBePinnedAndDragged) {
  open(mandelbrot);
  input("mousemove 350 330 keydown o");
  expect("orbit", "Settles on a cycle of period 2");
  input_and_rest("click 1");
  input_and_rest("keyup o mousemove 550 130");
  expect("orbit", "Settles on a cycle of period 2");
  input("mousemove 350 330 mousedown 1 mousemove 456 330 mousemove 750 330 mouseup 1");
  expect("orbit", "Escapes after 5 steps");  // 1, 2, 5, 26, 677.
  expect("center", "0,0");
  input("key Delete");
  expect("orbit", "");
}

TEST_P(Exploring, StepsRaiseTheLimitFromZero) {
  open(mandelbrot);
  input("key s");
  expect("iterations", "0");
  input("key period period period comma");
  expect("iterations", "2");
  input("key s");
  expect("iterations", "50");
}

TEST_P(Exploring, AHeldKeyAndTheAutopilotZoom) {
  open({"--mandelbrot", "--center=0,1", "--span=1", "--samples=1", "--iterations=200"});
  input("keydown z sleep 0.5 keyup z");
  expect_that("span", [](const std::string& span) { return std::stod(span) < 0.95; });
  const double held = std::stod(stat("span"));
  input("key space sleep 3 key space");
  expect_that("span", [&](const std::string& span) { return std::stod(span) < 0.95 * held; });
}

TEST_P(Exploring, UndoAndRedoRetraceEachGesture) {
  open(mandelbrot);
  input("mousedown 1 mousemove 570 340 mousemove 650 370 mouseup 1");
  expect_center(-0.5, 0.2);
  input("key i");
  expect_that("inset", [](const std::string& c) { return !c.empty(); });
  input("key ctrl+z");
  expect("inset", "");
  expect_center(-0.5, 0.2);
  input("key ctrl+z");
  expect_center(0, 0);
  input("key ctrl+y");
  expect_center(-0.5, 0.2);
}

TEST_P(Exploring, TheGalleryDrawsItsThumbnailsAndOpensAScene) {
  open({"--plot=y=x", "--samples=1"});
  input("key l");
  expect_that("thumbnails", [](const std::string& count) { return std::stoi(count) >= 6; });
  input_and_rest("mousemove 140 500 click --repeat 5 5");  // Past the lessons.
  input("click 1");
  expect("iterate", "z^2+c");
  expect("plot", "");
  expect("step", "");
  input("key ctrl+z");
  expect("plot", "y=x");
}

TEST_P(Exploring, ArrowsAndAClickerMoveThroughALesson) {
  open({"--lesson=iteration", "--samples=1"});
  expect("step", "1");
  expect("orbit", "Settles on a fixed point");
  input("key Right");
  expect_that("orbit", [](const std::string& fate) { return fate.starts_with("Escapes"); });
  input("key Next");
  expect("julia", "-1+0i");
  expect("orbit", "Settles on a cycle of period 2");
  input("key Prior");
  expect("step", "2");
}

TEST_P(Exploring, PresentingGivesThePictureTheWholeWindow) {
  open(mandelbrot);
  input("key p");
  expect("width", 800);
  expect("height", 656);
  input("key p");
  expect("width", picture_size.width);
  for (const auto& [way_out, width] : {std::pair("key Escape", 500), std::pair("key ctrl+e", 500 - inspector_width)}) {
    input("key p");
    expect("width", 800);
    input(way_out);
    expect("width", width);
  }
}

}  // namespace
}  // namespace fieldscope
