// Runs the real program in a scratch folder, and reads what it writes.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/math/colour.h"
#include "core/scene/view.h"

namespace fieldscope {

using Arguments = std::vector<std::string>;

// Its output and errors go to `log`. It is ended, if need be, with its owner.
class Process {
 public:
  Process(Arguments command, const std::filesystem::path& log);
  Process(const Process&) = delete;
  ~Process();

  int id() const { return id_; }
  bool is_running();
  // The exit status, or -1 if a signal ended it.
  int wait();

 private:
  bool reap(int options);

  int id_ = 0;
  std::optional<int> status_;
};

struct Outcome {
  int status;
  std::string output;
};

struct Picture {
  Size size;
  std::vector<Rgba> pixels;

  Rgba at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.width + x]; }
};

std::string read_file(const std::filesystem::path& path);
Picture read_png(const std::filesystem::path& path);
// Each value as text. Empty if there is no such file.
std::map<std::string, std::string> read_stats(const std::filesystem::path& path);

// Polls until `condition` holds. Returns false if it has not within a time that suits a loaded machine.
bool eventually(const std::function<bool()>& condition);

// Each test runs in a fresh, empty folder, and with fresh folders for the user's own files.
class ProgramTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  // FIELDSCOPE_PROGRAM, or else the fieldscope beside this test program, followed by `arguments`.
  static Arguments program_with(const Arguments& arguments);
  Outcome run(const Arguments& command) const;
  Outcome fieldscope(const Arguments& arguments) const { return run(program_with(arguments)); }
  std::filesystem::path log_path(const std::string& name) const { return root_ / name; }

 private:
  std::filesystem::path root_, previous_folder_;
};

}  // namespace fieldscope
