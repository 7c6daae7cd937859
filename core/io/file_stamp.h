// Tells whether a file has been written since it was last looked at.
#pragma once

#include <filesystem>

namespace fieldscope {

struct FileStamp {
  std::filesystem::file_time_type written;
  std::uintmax_t bytes = 0;  // A file may be emptied and filled again within one tick of that clock.

  bool operator==(const FileStamp&) const = default;
};

// The default stamp if there is no such file.
inline FileStamp stamp_of(const std::filesystem::path& path) {
  std::error_code no_time, no_size;
  const FileStamp stamp{std::filesystem::last_write_time(path, no_time), std::filesystem::file_size(path, no_size)};
  return no_time || no_size ? FileStamp() : stamp;
}

}  // namespace fieldscope
