// Drives the real window with real input events, and watches it through --stats.
//
// Each test starts an Xvfb of its own. FIELDSCOPE_TEST_DISPLAY names a display to use instead: one with no window
// manager, and with OpenGL on the GPU, so that interop must work there.
#pragma once

#include <memory>

#include "app/program.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/open_file.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {

// In an 800x656 window the picture is 500x600, with its centre at (550, 330). The inspector needs a wider window.
inline constexpr Size picture_size{500, 600};
inline constexpr int panel_width = 300, inspector_width = 312, menu_height = 30;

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
      input("mousemove 550 330 key ctrl+q");
      ASSERT_TRUE(eventually([&] { return !window_->is_running(); }));
      EXPECT_EQ(window_->wait(), 0) << read_file(log_path("window"));
    }
    ProgramTest::TearDown();
  }

  static bool uses_cuda() { return GetParam() == std::string("cuda"); }
  static const char* given_display() { return std::getenv("FIELDSCOPE_TEST_DISPLAY"); }

  static Arguments with_test_options(Arguments arguments, const char* size = "--size=800x656") {
    arguments.insert(arguments.end(), {"--backend", GetParam(), size, "--ui-scale=1", "--stats=stats.json"});
    return arguments;
  }

  void start_window(const Arguments& arguments) {
    window_ = std::make_unique<Process>(program_with(arguments), log_path("window"));
  }

  // With no window manager, the window opens at the screen's corner and takes the keyboard.
  // Returns once it rests with the pointer at the picture's centre.
  void open(const Arguments& arguments, const char* size = "--size=800x656") {
    input("mousemove 1000 700");
    start_window(with_test_options(arguments, size));
    expect("width", picture_size.width);
    input_and_rest("mousemove 550 330");
  }

  // The picture lies in the same place, and the inspector from x = 800.
  void open_wide(const Arguments& arguments) { open(arguments, "--size=1112x656"); }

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

  void click(const std::string& place) const { input_and_rest("mousemove " + place + " click 1"); }
  void choose(const std::string& menu, const std::string& item) const {
    click(menu);
    click(item);
  }
  void enter(const std::string& place, const std::string& text) const {
    click(place);
    type(text);
    input_and_rest("key Return");
  }
  void drag(const std::string& from, const std::string& to) const {
    input_and_rest("mousemove " + from);
    input_and_rest("mousedown 1");
    input_and_rest("mousemove " + to);
    input_and_rest("mouseup 1");
  }

  // The window's scene, by way of its own Save dialog.
  Scene saved_scene() const {
    std::filesystem::remove("saved.toml");
    input("key ctrl+s");
    type("saved");
    input("key Return");
    EXPECT_TRUE(eventually([] { return std::filesystem::exists("saved.toml"); }));
    return open_file("saved.toml", picture_size).scene.value();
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

  Process& window() const { return *window_; }
  // As a crash would.
  void kill_window() { window_.reset(); }
  void stop_display() { display_.reset(); }

  long cpu_ticks() const {
    const std::string line = read_file("/proc/" + std::to_string(window_->id()) + "/stat");
    const auto fields = split(std::string_view(line).substr(line.rfind(')') + 2), ' ');
    return std::stol(std::string(fields[11])) + std::stol(std::string(fields[12]));
  }

 private:
  std::string start_display() {
    display_ = std::make_unique<Process>(
        Arguments{"sh", "-c", "exec Xvfb -displayfd 3 -screen 0 1280x768x24 -nolisten tcp -noreset 3>display"},
        log_path("xvfb"));
    EXPECT_TRUE(eventually([&] { return read_file("display").ends_with('\n') || !display_->is_running(); }));
    EXPECT_TRUE(display_->is_running()) << read_file(log_path("xvfb"));
    return ":" + std::string(trimmed(read_file("display")));
  }

  std::unique_ptr<Process> display_, window_;
};

}  // namespace fieldscope
