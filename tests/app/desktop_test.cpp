// What a click or a key must not lose, and what the window must say.
#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "app/window.h"

namespace fieldscope {
namespace {

class Desktop : public WindowTest {
 protected:
  const std::string julia_ = "50 52", mandelbrot_ = "150 52", plot_ = "250 52";
};

INSTANTIATE_TEST_SUITE_P(, Desktop, testing::Values("cpu"), [](const auto& test) { return test.param; });

TEST_P(Desktop, EachModeKeepsItsPlace) {
  const char* place = "-1.99999999999999999999999123,0";
  open({"--mandelbrot", std::string("--center=") + place, "--span=1e-25", "--iterations=50", "--samples=1"});
  click(julia_);
  expect("span", 2.4);
  input("mousemove 550 330 click 4 click 4");
  expect("span", 1.2);
  click(plot_);
  expect("span", 12);
  click(mandelbrot_);
  expect("center", place);
  expect("span", 1e-25, 1e-35);
  click(julia_);
  expect("span", 1.2);
  input("key x");
  expect("center", place);
}

TEST_P(Desktop, ALessonOutlivesTheSidePanelAndCanBeResumedAfterAnotherScene) {
  open({"--lesson=conics", "--samples=1"});
  input_and_rest("key ctrl+c");
  input_and_rest("key ctrl+e");
  expect("step", "1");
  input("key Escape Next");
  expect("step", "2");
  input("key n x plus y Return");
  expect("field", "x+y");
  expect("step", "2");
  input("key ctrl+v");
  expect("step", "");
  click("170 52");
  expect("step", "2");
}

TEST_P(Desktop, ACurveIsNotLeftWhiteOnWhite) {
  open({"--field=x-y", "--theme=light", "--samples=1"});
  click("200 116");
  input("key End equal 1 Return");
  expect("plot", "x-y=1");
  const Rgba colour = std::get<PlotLayer>(saved_scene().layers.at(0).content).colour;
  EXPECT_LT(colour.r + colour.g + colour.b, 600);
}

TEST_P(Desktop, TheAidsFollowTheFractalThatIsDrawn) {
  std::ofstream("two.toml") << "version = 1\n"
                               "[[layer]]\nkind = 'fractal'\nplane = 'julia'\nformula = 'z^3+c'\niterations = 20\n"
                               "[[layer]]\nkind = 'fractal'\nplane = 'mandelbrot'\niterations = 30\n";
  open({"two.toml", "--center=-1,0", "--span=3", "--samples=1"});
  input("keydown o");
  expect("orbit", "Settles on a cycle of period 2");
  input("keyup o key s period");
  expect("iterations", "1");
}

// A span of 3 makes a pixel 0.005 across.
TEST_P(Desktop, ATrapIsDraggedByItsHandle) {
  std::ofstream("trap.toml") << "[[layer]]\niterations = 20\ncolouring.shade = 'trap'\n";
  open({"trap.toml", "--center=0,0", "--span=3", "--samples=1"});
  input_and_rest("mousemove 551 330 mousemove 550 330");
  input_and_rest("mousedown 1 mousemove 576 310 mousemove 650 280");
  input_and_rest("mouseup 1");
  const Scene scene = saved_scene();
  const OrbitTrap trap = std::get<FractalLayer>(scene.layers.at(0).content).colouring.trap;
  EXPECT_NEAR(trap.x, 0.5, 0.005);
  EXPECT_NEAR(trap.y, 0.25, 0.005);
  expect("center", "0,0");
}

TEST_P(Desktop, ALessonHasASliderForAnyKey) {
  std::ofstream("lesson.toml") << "[[step]]\nsliders = ['view.rotate']\n[[step.layer]]\nformula = 'y=x'\n";
  open({"lesson.toml", "--samples=1"});
  input("mousemove 170 110 mousedown 1 mousemove 250 110 mousemove 299 110 mouseup 1");
  expect("rotate", 180.0);
}

TEST_P(Desktop, TheReasonForTheCpuIsShown) {
  const Outcome outcome = run({"env", "CUDA_VISIBLE_DEVICES=", program_with({}).front(), "--plot=y=x", "--size=800x656",
                               "--ui-scale=1", "--screenshot=window.png", "--stats=stats.json"});
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  ASSERT_NE(stat("cpu_reason"), "");
  EXPECT_THAT(outcome.output, testing::HasSubstr(stat("cpu_reason")));
  const Picture window = read_png("window.png");
  int amber = 0;
  for (int y = menu_height + picture_size.height; y < window.size.height; ++y) {
    for (int x = 0; x < window.size.width; ++x) amber += window.at(x, y).r > window.at(x, y).b + 60 ? 1 : 0;
  }
  EXPECT_GT(amber, 200);
}

// Boxes would look alike.
TEST_P(Desktop, ChineseCaptionsAreDrawn) {
  std::set<std::string> pictures;
  for (const char* caption : {"圆", "线"}) {
    std::ofstream("lesson.toml") << "version = 1\ntitle = 'A'\n[[step]]\ncaption = '" << caption
                                 << "'\n[[step.layer]]\nformula = 'y=x'\n";
    ASSERT_EQ(fieldscope(with_test_options({"lesson.toml", "--presentation", "--screenshot=window.png"})).status, 0);
    std::string reds;
    for (const Rgba pixel : read_png("window.png").pixels) reds += static_cast<char>(pixel.r);
    pictures.insert(reds);
  }
  EXPECT_EQ(pictures.size(), 2U);
}

TEST_P(Desktop, NoLibraryIsLoadedFromTheCurrentFolder) {
  std::ofstream("libm.so.6") << "not a library";
  EXPECT_EQ(fieldscope({"--version"}).status, 0);
}

}  // namespace
}  // namespace fieldscope
