// Files that are written whole or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string_view>

namespace fieldscope {

// Appends to a file, from any one thread at a time. Throws MissingCapability if it cannot.
using ByteSink = std::function<void(std::string_view)>;

class OutputFile {
 public:
  // Throws BadInput if `path` cannot be written, so that the user hears of it before the work and not after.
  explicit OutputFile(const std::filesystem::path& path);

  // Writes `parts` beside the file and renames the result over it. On failure, throws and leaves the file as it was.
  void write(std::initializer_list<std::string_view> parts) const;
  // The same for what `fill` appends, however long. If it throws, the file stays as it was.
  void stream(const std::function<void(const ByteSink&)>& fill) const;
  // The same for what `make` leaves at the path that it is given.
  void produce(const std::function<void(const std::filesystem::path&)>& make) const;

  std::filesystem::path folder() const { return path_.parent_path(); }

  bool operator==(const OutputFile& other) const { return !is_stream_ && path_ == other.path_; }

 private:
  std::filesystem::path path_;
  bool is_stream_;  // A pipe or a device such as /dev/stdout, which renaming would destroy.
};

}  // namespace fieldscope
