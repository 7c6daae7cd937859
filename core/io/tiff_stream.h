// Writes a TIFF a few rows at a time, compressing on every core.
#pragma once

#include <fstream>
#include <span>
#include <vector>

#include "core/io/print_settings.h"
#include "core/io/tiff_file.h"
#include "core/math/colour.h"
#include "core/scene/view.h"

namespace fieldscope {

// Whether the pixels could reach past the 4 GB that a plain TIFF can address, if they did not compress.
bool needs_big_tiff(Size size, bool has_alpha, int depth);

// sRGB. Everything throws MissingCapability if the file cannot be written.
class TiffStream {
 public:
  // `scene_text` is the TOML that the picture opens as.
  TiffStream(const std::filesystem::path& path, Size size, const std::string& scene_text, bool has_alpha,
             const PrintSettings& print);

  // Whole rows, from the top down, of the type that the depth asks for. The picture's last row ends the file.
  template <class Pixel>
  void add_rows(std::span<const Pixel> pixels);

 private:
  void write_pending();
  void check(bool has_worked) const;

  std::fstream bytes_;
  TiffFile file_;
  size_t width_, channels_, strip_bytes_ = 0;
  int rows_left_;
  u32 strips_written_ = 0;
  std::vector<u8> pending_;  // Rows that are yet to be compressed.
};

}  // namespace fieldscope
