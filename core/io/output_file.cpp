#include "core/io/output_file.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>
#include <string>

#include "core/base/error.h"
#include "core/base/platform.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

std::string cannot_write(const fs::path& path, const std::string& reason) {
  return "cannot write '" + path.string() + "': " + reason;
}

// A name in the same folder, where renaming is atomic.
fs::path draft_beside(const fs::path& target) {
  return target.parent_path() / (".fieldscope-" + std::to_string(std::random_device()()) + ".part");
}

}  // namespace

fs::path through_links(const fs::path& path) {
  constexpr int most_links = 40;  // As in the kernel.
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  // weakly_canonical stops at a link to a file that is yet to be made.
  for (int count = 0; count < most_links && fs::is_symlink(target, error); ++count) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  const fs::path canonical = fs::weakly_canonical(target, error);
  return error ? target : canonical;
}

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing) || through_links(one) == through_links(other);
}

bool is_draft(const fs::path& path) {
  return path.filename().string().starts_with(".fieldscope-") && path.extension() == ".part";
}

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  if (path.empty()) throw BadInput("the file name is empty");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::status_known(status)) throw BadInput(cannot_write(path, error.message()));
  if (fs::is_directory(status) || !path.has_filename()) throw BadInput(cannot_write(path, "it is a folder"));
  is_stream_ = fs::is_other(status);
  if (is_stream_) return;
  path_ = through_links(path);  // Renaming would replace a link.
  const TemporaryPath draft(draft_beside(path_));
  const bool is_protected = fs::exists(status) && !std::ofstream(path_, std::ios::app);
  if (is_protected || !std::ofstream(draft.path())) throw BadInput(cannot_write(path, std::strerror(errno)));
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
  const TemporaryPath draft(draft_beside(path_));
  std::error_code absent;
  if (fs::exists(path_, absent) && std::ofstream(draft.path())) {  // What is private stays so while it is written.
    fs::permissions(draft.path(), fs::perms::owner_read | fs::perms::owner_write, absent);
  }
  make(draft.path());
  copy_access(path_, draft.path());
  replace_file(draft.path(), path_);
}

void OutputFile::must_spare(const fs::path& input) const {
  if (input.empty() || !replaces(input)) return;
  throw BadInput("the output would overwrite '" + input.string() + "', which is an input; choose another name");
}

}  // namespace fieldscope
