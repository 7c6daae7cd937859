#include "core/io/formats.h"

#include <bit>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/png_stream.h"

namespace fieldscope {

PictureFormat picture_format(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (extension.empty() || extension == ".png") return PictureFormat::png;
  if (extension == ".tif" || extension == ".tiff") return PictureFormat::tiff;
  if (extension == ".svg") return PictureFormat::svg;
  if (extension == ".pdf") return PictureFormat::pdf;
  throw BadInput(
      "a picture is a PNG, a TIFF, an SVG or a PDF, so its name should end in .png, .tif, .svg or .pdf, not " +
      quoted_excerpt(extension));
}

OutputFile png_output(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (!extension.empty() && extension != ".png") {
    throw BadInput("a screenshot is saved as PNG, so the name should end in .png, not " + quoted_excerpt(extension));
  }
  return OutputFile(path);
}

void write_png(const OutputFile& file, std::span<const Rgba> pixels, Size size, std::string_view scene_text) {
  file.stream([&](const ByteSink& append) { PngStream(append, size, scene_text).add_rows(pixels); });
}

void write_npy(const OutputFile& file, std::span<const double> values, Size size) {
  static_assert(std::endian::native == std::endian::little);
  // The magic string, the version, and the length (118) of a header that ends on a multiple of 64 bytes.
  constexpr std::string_view preamble("\x93NUMPY\x01\x00\x76\x00", 10);
  std::string header = "{'descr': '<f8', 'fortran_order': False, 'shape': (" + std::to_string(size.height) + ", " +
                       std::to_string(size.width) + "), }";
  header.resize(117, ' ');
  file.write({preamble, header, "\n", {reinterpret_cast<const char*>(values.data()), values.size_bytes()}});
}

void write_json(const OutputFile& file, const Stats& stats) {
  auto object = nlohmann::ordered_json::object();
  for (const auto& entry : stats) std::visit([&](const auto& value) { object[entry.first] = value; }, entry.second);
  file.write({object.dump(2), "\n"});
}

}  // namespace fieldscope
