// Files that are written whole or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string_view>

namespace fieldscope {

// Appends to a file, from any one thread at a time. Throws MissingCapability if it cannot.
using ByteSink = std::function<void(std::string_view)>;

// Absolute, and with every link followed. The file need not exist.
std::filesystem::path through_links(const std::filesystem::path& path);

// By any name or link.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

// Whether it is named like what an OutputFile first writes, which a kill may leave.
bool is_draft(const std::filesystem::path& path);

class OutputFile {
 public:
  // Throws BadInput if `path` cannot be written, so that the user hears of it before the work and not after.
  explicit OutputFile(const std::filesystem::path& path);

  // Writes `parts` beside the file and renames the result over it, keeping its mode. On failure, throws and leaves
  // the file as it was.
  void write(std::initializer_list<std::string_view> parts) const;
  // The same for what `fill` appends, however long. If it throws, the file stays as it was.
  void stream(const std::function<void(const ByteSink&)>& fill) const;
  // The same for what `make` leaves at the path that it is given.
  void produce(const std::function<void(const std::filesystem::path&)>& make) const;

  std::filesystem::path folder() const { return path_.parent_path(); }
  const std::filesystem::path& path() const { return path_; }

  bool replaces(const std::filesystem::path& other) const { return !is_stream_ && is_same_file(path_, other); }
  // Throws BadInput if writing would replace `input`, which may be empty.
  void must_spare(const std::filesystem::path& input) const;

 private:
  std::filesystem::path path_;
  bool is_stream_;  // A pipe or a device such as /dev/stdout, which renaming would destroy.
};

}  // namespace fieldscope
