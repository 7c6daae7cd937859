#include "core/io/output_file.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>
#include <string>

#include "core/base/error.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

std::string cannot_write(const fs::path& path, const std::string& reason) {
  return "cannot write '" + path.string() + "': " + reason;
}

// A name in the same folder, where renaming is atomic. Whatever still has it at the end of the scope is removed.
struct Draft {
  explicit Draft(const fs::path& target)
      : path(target.parent_path() / (".fieldscope-" + std::to_string(std::random_device()()) + ".part")) {}
  Draft(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }

  fs::path path;
};

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  if (path.empty()) throw BadInput("the file name is empty");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::status_known(status)) throw BadInput(cannot_write(path, error.message()));
  if (fs::is_directory(status) || !path.has_filename()) throw BadInput(cannot_write(path, "it is a folder"));
  is_stream_ = fs::is_other(status);
  if (is_stream_) return;
  path_ = fs::weakly_canonical(fs::absolute(path));  // Through links, which renaming would replace.
  const Draft draft(path_);
  const bool is_protected = fs::exists(status) && !std::ofstream(path_, std::ios::app);
  if (is_protected || !std::ofstream(draft.path)) throw BadInput(cannot_write(path, std::strerror(errno)));
}

void OutputFile::write(std::initializer_list<std::string_view> parts) const {
  stream([&](const ByteSink& append) {
    for (const std::string_view part : parts) append(part);
  });
}

void OutputFile::stream(const std::function<void(const ByteSink&)>& fill) const {
  produce([&](const fs::path& draft) {
    std::ofstream file(draft, std::ios::binary);
    const auto check = [&] {
      if (!file) throw MissingCapability(cannot_write(path_, std::strerror(errno)));
    };
    check();
    fill([&](std::string_view bytes) {
      file << bytes;
      check();
    });
    file.close();
    check();
  });
}

void OutputFile::produce(const std::function<void(const fs::path&)>& make) const {
  if (is_stream_) return make(path_);
  const Draft draft(path_);
  make(draft.path);
  fs::rename(draft.path, path_);
}

}  // namespace fieldscope
