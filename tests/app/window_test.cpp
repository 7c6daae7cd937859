// Drives the real window with real input events, and watches it through --stats.
//
// Each test starts an Xvfb of its own. FIELDSCOPE_TEST_DISPLAY names a display to use instead: one with no window
// manager, and with OpenGL on the GPU, so that interop must work there.
#include <gmock/gmock.h>

#include <memory>

#include "app/program.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {
namespace {

// In an 844x626 window the picture is 500x600, with its centre at (594, 300).
constexpr Size picture_size{500, 600};
constexpr int panel_width = 344;

class WindowTest : public ProgramTest, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    try {
      if (uses_cuda()) cuda_devices();
    } catch (const MissingCapability& error) {
      GTEST_SKIP() << error.what();
    }
    unsetenv("WAYLAND_DISPLAY");
    setenv("DISPLAY", given_display() != nullptr ? given_display() : start_display().c_str(), 1);
  }

  void TearDown() override {
    if (window_) {
      input("mousemove 594 300 key ctrl+q");
      ASSERT_TRUE(eventually([&] { return !window_->is_running(); }));
      EXPECT_EQ(window_->wait(), 0) << read_file(log_path("window"));
    }
    ProgramTest::TearDown();
  }

  static bool uses_cuda() { return GetParam() == std::string("cuda"); }
  static const char* given_display() { return std::getenv("FIELDSCOPE_TEST_DISPLAY"); }

  static Arguments with_test_options(Arguments arguments) {
    arguments.insert(arguments.end(),
                     {"--backend", GetParam(), "--size=844x626", "--ui-scale=1", "--stats=stats.json"});
    return arguments;
  }

  // With no window manager, the window opens at the screen's corner and takes the keyboard.
  // Returns once it rests with the pointer at the picture's centre.
  void open(const Arguments& arguments) {
    input("mousemove 1000 700");
    window_ = std::make_unique<Process>(program_with(with_test_options(arguments)), log_path("window"));
    expect("width", picture_size.width);
    input_and_rest("mousemove 594 300");
  }

  void input(const std::string& words) const {
    Arguments command{"xdotool"};
    for (const std::string_view word : split(words, ' ')) command.emplace_back(word);
    const Outcome outcome = run(command);
    ASSERT_EQ(outcome.status, 0) << outcome.output;
  }
  void type(const std::string& text) const { ASSERT_EQ(run({"xdotool", "type", "--", text}).status, 0); }
  // For input whose effect the stats do not show.
  void input_and_rest(const std::string& words) const {
    const std::string frames = stat("frames");
    input(words);
    ASSERT_TRUE(eventually([&] { return stat("frames") != frames; }));
  }

  static std::string stat(const std::string& key) { return read_stats("stats.json")[key]; }
  void expect_that(const std::string& key, const std::function<bool(const std::string&)>& holds) const {
    const bool reached = eventually([&] { return holds(stat(key)) || !window_->is_running(); });
    if (!reached || !holds(stat(key))) {  // Later steps would only wait in vain.
      throw std::runtime_error("'" + key + "' is not as expected in " + read_file("stats.json") +
                               read_file(log_path("window")));
    }
  }
  void expect(const std::string& key, const char* text) const {
    expect_that(key, [&](const std::string& actual) { return actual == text; });
  }
  void expect(const std::string& key, double number, double tolerance = 1e-6) const {
    expect_that(key, [&](const std::string& actual) {
      return !actual.empty() && std::abs(std::stod(actual) - number) <= tolerance;
    });
  }
  void expect_center(double x, double y) const {
    expect_that("center", [&](const std::string& actual) {
      const DecimalComplex center = DecimalComplex::parse(actual);
      return std::hypot(center.re.to_double() - x, center.im.to_double() - y) < 1e-5;
    });
  }

  long cpu_ticks() const {
    const std::string line = read_file("/proc/" + std::to_string(window_->id()) + "/stat");
    const auto fields = split(std::string_view(line).substr(line.rfind(')') + 2), ' ');
    return std::stol(std::string(fields[11])) + std::stol(std::string(fields[12]));
  }

 private:
  std::string start_display() {
    display_ = std::make_unique<Process>(
        Arguments{"sh", "-c", "exec Xvfb -displayfd 3 -screen 0 1024x768x24 -nolisten tcp -noreset 3>display"},
        log_path("xvfb"));
    EXPECT_TRUE(eventually([&] { return read_file("display").ends_with('\n') || !display_->is_running(); }));
    EXPECT_TRUE(display_->is_running()) << read_file(log_path("xvfb"));
    return ":" + std::string(trimmed(read_file("display")));
  }

  std::unique_ptr<Process> display_, window_;
};

INSTANTIATE_TEST_SUITE_P(, WindowTest, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

// A span of 3 makes a pixel 0.005 across.
TEST_P(WindowTest, ThePointerPansAndZooms) {
  open({"--span=3", "--samples=1", "--iterations=50"});
  expect("present", uses_cuda() && given_display() != nullptr ? "interop" : "copy");
  input("mousedown 1 mousemove 614 310 mousemove 694 340 mouseup 1");
  expect_center(-0.5, 0.2);
  input("click 4 click 4");  // About the origin, which the drag left under the pointer.
  expect("span", 1.5);
  expect_center(-0.25, 0.1);
  input("mousemove 594 300 mousedown 3 mousemove 620 330 mousemove 694 420 mouseup 3");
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
  input("mousemove 200 205 mousedown 1 mousemove 150 205 mousemove 20 205 mouseup 1");
  expect("julia", "-2+0.25i");
  input("mousemove 200 177 click 1");
  type("0.1234567890123456789012345 - i");
  input("key Return");
  expect("julia", "0.1234567890123456789012345-1i");
  input("mousemove 150 177 click 1");
  type("nonsense");
  input("key Return mousemove 594 300 click 4 click 4");
  expect("span", 1.2);
  expect("julia", "0.1234567890123456789012345-1i");
}

TEST_P(WindowTest, ThePictureFollowsTypingAndOutlivesAMistake) {
  open({"--field=x", "--samples=1"});
  input_and_rest("key n");
  type("x^2+y^2-k");
  expect("field", "x^2+y^2-k");
  expect("set k", "1");
  type("=4");
  expect("plot", "x^2+y^2-k=4");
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

TEST_P(WindowTest, FollowsItsSizeAndThenSleeps) {
  open({"--samples=1", "--iterations=50"});
  input("getwindowfocus -f windowsize 701 503");
  expect("width", 701 - panel_width);
  expect("height", 477);
  input("key h");
  expect("width", 701);
  input("key F11");
  expect_that("width", [](const std::string& width) { return std::stoi(width) >= 1024; });
  input("key F11");
  expect("width", 701);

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
  const Arguments scene{"--field=sin(x)+y", "--range=-5,5", "--plot=y=x^2"};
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
    ASSERT_EQ(window.size, (Size{844, 626}));
    int different = 0;
    for (int y = 0; y < picture_size.height; ++y) {
      for (int x = 0; x < picture_size.width; ++x)
        different += window.at(x + panel_width, y) == expected.at(x, y) ? 0 : 1;
    }
    EXPECT_EQ(different, 0) << present;
  }
  EXPECT_EQ(stat("present"), "copy");
}

}  // namespace
}  // namespace fieldscope
