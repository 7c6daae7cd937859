// The window on Wayland, under a headless sway with two monitors: 1280x800, and 2000x1400 at a scale of 2.
#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>

#include "app/window.h"
#include "core/base/stopwatch.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

class Wayland : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    const fs::path sockets = log_path("sockets");
    fs::create_directory(sockets);
    std::ofstream("sway.conf") << "xwayland disable\n"
                                  "output HEADLESS-1 mode 1280x800 position 0 0\n"
                                  "output HEADLESS-2 mode 2000x1400 scale 2 position 1280 0\n"
                                  "for_window [app_id=fieldscope] floating enable\n";
    setenv("XDG_RUNTIME_DIR", sockets.c_str(), 1);
    setenv("SWAYSOCK", (sockets / "sway").c_str(), 1);
    Arguments command{
        "env", "WLR_BACKENDS=headless", "WLR_HEADLESS_OUTPUTS=2", "WLR_RENDERER=pixman", "sway", "-c", "sway.conf"};
    if (geteuid() == 0) {  // sway runs only as an ordinary user.
      fs::permissions(sockets.parent_path(), fs::perms::others_exec, fs::perm_options::add);
      fs::permissions(sockets, fs::perms::all);
      command.insert(command.begin(), {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"});
    }
    sway_ = std::make_unique<Process>(command, log_path("sway"));
    ASSERT_TRUE(eventually([&] { return run({"swaymsg", "focus output HEADLESS-2"}).status == 0; }))
        << read_file(log_path("sway"));
    setenv("WAYLAND_DISPLAY", "wayland-1", 1);
  }

  void TearDown() override {
    kill_window();
    sway_.reset();
    unsetenv("WAYLAND_DISPLAY");
    WindowTest::TearDown();
  }

  void start(Arguments arguments) {
    arguments.insert(arguments.end(), {"--backend=cpu", "--samples=1", "--stats=stats.json"});
    start_window(arguments);
  }
  void sway(const std::string& order) const { ASSERT_EQ(run({"swaymsg", order}).status, 0); }
  // The keyboard exists only while wtype runs, so it leaves the window time to find it.
  void press(const char* key) const { ASSERT_EQ(run({"wtype", "-s", "1000", key, "-s", "200"}).status, 0); }

  std::unique_ptr<Process> sway_;
};

INSTANTIATE_TEST_SUITE_P(, Wayland, testing::Values("cpu"), [](const auto& test) { return test.param; });

TEST_P(Wayland, TheWindowFitsADenseMonitorAndFillsTheOneThatItIsOn) {
  start({"--plot=y=x"});
  const auto expect_window_width = [&](double width, int scale) { expect("width", scale * (width - panel_width)); };
  expect_window_width(800, 2);
  press("f");
  expect_window_width(1000, 2);
  press("f");
  expect_window_width(800, 2);
  sway("move container to output HEADLESS-1; focus output HEADLESS-1");
  expect_window_width(800, 1);
  press("f");
  expect_window_width(1280 - inspector_width, 1);
}

// This picture takes hours.
TEST_P(Wayland, AHiddenWindowStopsComputingUntilItIsShown) {
  start({"--julia=-0.390541-0.586788i", "--iterations=4e9", "--size=480x320"});
  ASSERT_TRUE(eventually([&] { return run({"swaymsg", "[app_id=fieldscope] focus"}).status == 0; }));
  sway("workspace elsewhere");
  long ticks = -1;
  Stopwatch quiet;
  ASSERT_TRUE(eventually([&] {
    if (std::exchange(ticks, cpu_ticks()) != ticks) quiet = {};
    return quiet.elapsed_ms() > 1000;
  }));
  sway("workspace back_and_forth");
  EXPECT_TRUE(eventually([&] { return cpu_ticks() > ticks + 300; }));
}

TEST_P(Wayland, X11TakesOverIfEglFails) {
  const Outcome outcome = run({"env", "__EGL_VENDOR_LIBRARY_FILENAMES=none", program_with({}).front(), "--backend=cpu",
                               "--plot=y=x", "--size=500x400", "--screenshot=window.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_THAT(outcome.output, testing::HasSubstr("using X11, because"));
  EXPECT_EQ(read_png("window.png").size, (Size{500, 400}));
}

}  // namespace
}  // namespace fieldscope
