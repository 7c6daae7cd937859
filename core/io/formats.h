// The kinds of file that Fieldscope writes: pictures, values and statistics.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/io/output_file.h"
#include "core/math/colour.h"
#include "core/scene/view.h"

namespace fieldscope {

enum class PictureFormat { png, tiff, svg, pdf };

inline bool is_drawing(PictureFormat format) { return format == PictureFormat::svg || format == PictureFormat::pdf; }

// By the name's ending; PNG if it has none. Throws BadInput for any other.
PictureFormat picture_format(const std::string& path);

// Throws BadInput if the file cannot be written, or if its name promises another format.
OutputFile png_output(const std::string& path);

// 8-bit sRGB without alpha. Row 0 is on top. `scene_text` is the TOML that the picture opens as, if any.
void write_png(const OutputFile& file, std::span<const Rgba> pixels, Size size, std::string_view scene_text = {});

// NumPy's format 1.0: little-endian doubles of shape (height, width).
void write_npy(const OutputFile& file, std::span<const double> values, Size size);

using Stats = std::vector<std::pair<std::string, std::variant<std::string, double, std::uint64_t>>>;

// One JSON object, with its keys in the order given.
void write_json(const OutputFile& file, const Stats& stats);

}  // namespace fieldscope
