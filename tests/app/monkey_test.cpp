// A soak test: the window must outlive random input. docs/testing.md tells how to run it for longer.
#include "app/monkey.h"

#include <gmock/gmock.h>

#include <deque>
#include <iostream>
#include <thread>

#include "app/drop.h"
#include "app/samples.h"
#include "app/window_manager.h"
#include "core/base/stopwatch.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

std::optional<double> setting(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? std::nullopt : std::optional(std::stod(text));
}

// Scenes come and go, and what they hold with them. A leak raises even the lowest readings.
double lower_quartile(std::vector<double> readings) {
  std::ranges::sort(readings);
  return readings.at(readings.size() / 4);
}

class Soak : public WindowTest {
 protected:
  // The file browser has a button for the folder above, so the monkey starts further down than it will ever climb.
  static void move_to_a_deep_home() {
    for (int depth = 0; depth < 100; ++depth) {
      fs::create_directory("d");
      fs::current_path("d");
    }
    setenv("HOME", fs::current_path().c_str(), 1);
    unsetenv("XDG_CACHE_HOME");
    unsetenv("XDG_CONFIG_HOME");
  }

  void set_up_sanitizers() const {
    // AddressSanitizer holds freed memory back, which would pass for growth.
    setenv("ASAN_OPTIONS", "quarantine_size_mb=32", 0);
    // Mesa leaks 240 bytes as it is unloaded, and ThreadSanitizer cannot see how its own threads keep in step.
    for (const auto& [variable, rules] : {std::pair("LSAN_OPTIONS", "leak:<unknown module>\n"),
                                          std::pair("TSAN_OPTIONS", "race:swrast_dri\nrace:libgallium\n")}) {
      write_file(log_path(variable), rules);
      setenv(variable, ("print_suppressions=0:suppressions='" + log_path(variable).string() + "'").c_str(), 1);
    }
  }

  std::vector<std::string> write_files() const {
    for (const EmbeddedFile& sample : embedded_samples()) write_file(sample.name, sample.bytes);
    EXPECT_EQ(fieldscope({"render", "--backend=cpu", "--field=ln(x)+y", "--size=37x24", "-o", "field.png",
                          "--values=field.npy"})
                  .status,
              0);
    write_file("cut.png", read_file("field.png").substr(0, 60));
    std::vector<std::string> names{"missing.toml"};
    for (const fs::directory_entry& entry : fs::directory_iterator(".")) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
  }

  void perform(const Gesture& gesture) {
    Arguments command = gesture.words;
    command.insert(command.begin(), "xdotool");
    std::string& line = recent_.emplace_back();
    for (const std::string& word : command) line += word + " ";
    for (const fs::path& file : gesture.dropped) line += "drop " + file.string() + " ";
    if (recent_.size() > 20) recent_.pop_front();

    const bool was_sent = gesture.dropped.empty() ? run(command).status == 0 : drop_files(gesture.dropped);
    // Dear ImGui takes about one press and release a frame. Without the wait it would fall ever further behind.
    for (int frame = 0; frame <= gesture.events / 2; ++frame) await_answer();
    if (!was_sent) give_up("the input was not sent: " + read_file(log_path("run")));
    events_ += gesture.events;
  }

  double resident_mb() const {
    const std::string status = read_file("/proc/" + std::to_string(window().id()) + "/status");
    const size_t at = status.find("VmRSS:");
    return at == std::string::npos ? 0 : std::stod(status.substr(at + 6)) / 1024;
  }

  std::optional<WindowManager> manager_;
  int events_ = 0;
  double longest_wait_ms_ = 0;

 private:
  void await_answer() {
    constexpr double patience_ms = 60'000;
    const Stopwatch clock;
    for (manager_->ping(); !manager_->take_answer(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      if (!window().is_running()) give_up("the window ended with status " + std::to_string(window().wait()));
      if (clock.elapsed_ms() > patience_ms) give_up("the window hangs");
    }
    longest_wait_ms_ = std::max(longest_wait_ms_, clock.elapsed_ms());
  }

  [[noreturn]] void give_up(std::string report) {
    report += ", after " + std::to_string(events_) + " events. The last input:\n";
    for (const std::string& line : recent_) report += line + "\n";
    for (std::error_code none;
         const auto& scene : fs::directory_iterator(log_path("state/fieldscope/autosave"), none)) {
      report += read_file(scene.path());
    }
    kill_window();
    throw std::runtime_error(report + read_file(log_path("window")));
  }

  std::deque<std::string> recent_;
};

INSTANTIATE_TEST_SUITE_P(, Soak, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

TEST_P(Soak, TheWindowOutlivesAMonkey) {
  const std::optional<double> seconds = setting("FIELDSCOPE_MONKEY_SECONDS");
  const double events = setting("FIELDSCOPE_MONKEY_EVENTS").value_or(seconds ? infinity<double>() : 600);
  const auto seed = unsigned(setting("FIELDSCOPE_MONKEY_SEED").value_or(1));
  set_up_sanitizers();
  move_to_a_deep_home();
  const std::vector<std::string> files = write_files();
  open({"--samples=2", "--iterations=100"});
  Monkey monkey(seed, manager_.emplace().window(), files);

  // If the export dialog's places change, the monkey must learn the new ones.
  const Size small{640, 480};
  perform(monkey.resize(small));
  input_and_rest("key ctrl+e");
  Gesture first_export;
  perform(Monkey::press_export_or_cancel(Monkey::set_export_size(first_export, small, "8x6"), small));
  ASSERT_TRUE(eventually([] { return fs::exists("fieldscope.png"); }));
  EXPECT_EQ(read_png("fieldscope.png").size, (Size{8, 6}));

  std::vector<double> memory;
  const Stopwatch clock;
  while (events_ < events && clock.elapsed_ms() / 1000 < seconds.value_or(infinity<double>())) {
    perform(monkey.next(manager_->size()));
    memory.push_back(resident_mb());
  }

  // It must still do as it is told.
  write_file("last.toml", "view.span = 7.25");
  perform(Gesture().key("Escape").idle().key("Escape").idle());
  perform({.words = {"sleep", "0"}, .events = 200});  // A drop would overtake input that is still queued.
  perform({.events = 10, .dropped = {"last.toml"}});
  perform(Gesture().move(0, 0).idle());
  input("key ctrl+q");
  if (!eventually([&] { return !window().is_running(); })) ADD_FAILURE() << "the window does not quit";
  ASSERT_FALSE(window().is_running());
  EXPECT_EQ(stat("span"), "7.25");
  EXPECT_EQ(stat("backend"), GetParam());
  // An OpenGL error ends the program with status 1, which TearDown sees, as it does a sanitizer's.
  EXPECT_THAT(read_file(log_path("window")),
              testing::Not(testing::ContainsRegex("Sanitizer|runtime error|imgui-error")));

  // The first quarter loads fonts, libraries and kernels.
  const auto quarter = std::ssize(memory) / 4;
  const double early = lower_quartile({memory.begin() + quarter, memory.begin() + 2 * quarter + 1});
  const double late = lower_quartile({memory.end() - quarter - 1, memory.end()});
  EXPECT_LT(late, 1.25 * early + 150);
  std::cout << "seed " << seed << ": " << events_ << " events and " << stat("frames") << " frames in "
            << int(clock.elapsed_ms() / 1000) << " s; longest wait " << int(longest_wait_ms_) << " ms; resident "
            << int(early) << " MB early and " << int(late) << " MB late; at most " << stat("peak_device_bytes")
            << " bytes in buffers\n";
}

}  // namespace
}  // namespace fieldscope
