// Opens a TIFF with libtiff on any bytes that can be sought in, and keeps the cause of a failure.
#pragma once

#include <filesystem>
#include <optional>
#include <streambuf>
#include <string>
#include <string_view>

struct tiff;  // NOLINT(readability-identifier-naming): libtiff's name.

namespace fieldscope {

bool starts_like_a_tiff(std::string_view bytes);

class TiffFile {
 public:
  // `mode` is libtiff's. The handle is null if it fails.
  TiffFile(std::streambuf& bytes, const char* mode);
  TiffFile(const TiffFile&) = delete;
  // Writes nothing more.
  ~TiffFile();

  tiff* get() const { return handle_; }
  // In libtiff's words, the first thing that went wrong.
  const std::string& failure() const { return failure_; }
  // For reading: throws BadInput with those words.
  void require(bool has_worked) const;

 private:
  std::string failure_;
  tiff* handle_ = nullptr;
};

// The TOML that a picture of ours carries. Decodes no pixels. Throws BadInput if the file is damaged.
std::optional<std::string> read_tiff_scene(const std::filesystem::path& path);

}  // namespace fieldscope
