#include "core/io/formats.h"

#include <png.h>

#include <bit>
#include <memory>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/files/png_text.h"

namespace fieldscope {

void write_png(const OutputFile& file, std::span<const Rgba> pixels, Size size, std::string_view scene_text) {
  std::vector<u8> rgb;
  rgb.reserve(pixels.size() * 3);
  for (const Rgba pixel : pixels) rgb.insert(rgb.end(), {pixel.r, pixel.g, pixel.b});

  png_image image{
      .version = PNG_IMAGE_VERSION, .width = u32(size.width), .height = u32(size.height), .format = PNG_FORMAT_RGB};
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  const auto bytes = std::make_unique_for_overwrite<char[]>(length);
  if (png_image_write_to_memory(&image, bytes.get(), &length, 0, rgb.data(), 0, nullptr) == 0) {
    throw MissingCapability(std::string("png_image_write_to_memory failed: ") + image.message);
  }
  constexpr size_t header_length = 33;  // The signature and the IHDR chunk.
  const std::string_view png(bytes.get(), length);
  file.write(
      {png.substr(0, header_length), scene_text.empty() ? "" : png_scene_chunk(scene_text), png.substr(header_length)});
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
