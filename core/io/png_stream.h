// Writes a PNG a few rows at a time, compressing on every core. libpng can use only one.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/output_file.h"
#include "core/io/print_settings.h"
#include "core/math/colour.h"
#include "core/scene/view.h"

namespace fieldscope {

// `data` with its length, type and checksum.
std::string png_chunk(std::string_view type, std::string_view data);

// sRGB.
class PngStream {
 public:
  // `scene_text` is the TOML that the picture opens as, if any.
  PngStream(ByteSink append, Size size, std::string_view scene_text, bool has_alpha = false,
            const PrintSettings& print = {});

  // Whole rows, from the top down, of the type that the depth asks for. The picture's last row ends the file.
  void add_rows(std::span<const Rgba> pixels) { add(pixels); }
  void add_rows(std::span<const DeepRgba> pixels) { add(pixels); }

 private:
  template <class Pixel>
  void add(std::span<const Pixel> pixels);

  ByteSink append_;
  bool has_alpha_;
  size_t width_;
  int rows_left_;
  std::vector<u8> row_above_;   // As stored, after one black pixel.
  unsigned long checksum_ = 1;  // Adler-32 of the filtered rows so far.
};

}  // namespace fieldscope
