#include "app/program.h"

#include <fcntl.h>
#include <png.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/base/stopwatch.h"

namespace fieldscope {

namespace fs = std::filesystem;

Process::Process(Arguments command, const fs::path& log) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  const int error = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

Process::~Process() {
  if (!is_running()) return;
  kill(id_, SIGTERM);
  wait();
}

bool Process::reap(int options) {
  int report = 0;
  if (!status_ && waitpid(id_, &report, options) == id_) status_ = WIFEXITED(report) ? WEXITSTATUS(report) : -1;
  return status_.has_value();
}

bool Process::is_running() { return !reap(WNOHANG); }

int Process::wait() { return reap(0) ? *status_ : -1; }

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

Picture read_png(const fs::path& path) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&image, path.c_str()) == 0) throw std::runtime_error(image.message);
  image.format = PNG_FORMAT_RGBA;
  Picture picture{{static_cast<int>(image.width), static_cast<int>(image.height)}};
  picture.pixels.resize(picture.size.pixels());
  if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(image.message);
  }
  return picture;
}

std::map<std::string, std::string> read_stats(const fs::path& path) {
  std::map<std::string, std::string> stats;
  if (!fs::exists(path)) return stats;
  const auto object = nlohmann::json::parse(read_file(path));
  for (const auto& [key, value] : object.items())
    stats[key] = value.is_string() ? value.get<std::string>() : value.dump();
  return stats;
}

bool eventually(const std::function<bool()>& condition) {
  constexpr double patience_ms = 40'000;
  for (const Stopwatch clock; clock.elapsed_ms() < patience_ms;) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

void ProgramTest::SetUp() {
  std::string pattern = fs::temp_directory_path() / "fieldscope test XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  root_ = pattern;
  previous_folder_ = fs::current_path();
  fs::create_directory(root_ / "work");
  fs::current_path(root_ / "work");
  setenv("XDG_STATE_HOME", (root_ / "state").c_str(), 1);
  setenv("XDG_DATA_HOME", (root_ / "data").c_str(), 1);
}

void ProgramTest::TearDown() {
  fs::current_path(previous_folder_);
  fs::remove_all(root_);
}

Arguments ProgramTest::program_with(const Arguments& arguments) {
  const char* chosen = std::getenv("FIELDSCOPE_PROGRAM");
  Arguments command{chosen != nullptr ? chosen : fs::read_symlink("/proc/self/exe").replace_filename("fieldscope")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Outcome ProgramTest::run(const Arguments& command) const {
  const int status = Process(command, log_path("run")).wait();
  return {status, read_file(log_path("run"))};
}

}  // namespace fieldscope
