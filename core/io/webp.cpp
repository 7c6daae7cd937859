#include "core/io/webp.h"

#include <webp/encode.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/base/error.h"

namespace fieldscope {
namespace {

struct WebpGrade {
  float quality;  // 0 stands for no loss.
  double scale = 1;
};

constexpr auto webp_grades = std::to_array<WebpGrade>(
    {{0}, {75}, {50}, {50, 0.7}, {50, 0.5}, {50, 0.35}, {50, 0.25}, {50, 0.125}, {50, 1.0 / 32}, {50, 0}});

// Line drawings take a fraction of this without loss. What takes more hides a loss well.
constexpr double most_lossless_bytes_a_pixel = 0.1;

std::string as_webp(std::span<const Rgba> pixels, Size size, WebpGrade grade) {
  constexpr int lossless_effort = 2;  // Of 9, which takes a hundred times as long.
  const auto check = [](int result) {
    if (result == 0) throw MissingCapability("libwebp could not compress a picture");
  };
  WebPConfig config;
  check(WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, grade.quality));
  if (grade.quality == 0) check(WebPConfigLosslessPreset(&config, lossless_effort));

  WebPPicture picture;
  check(WebPPictureInit(&picture));
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> owner(&picture, WebPPictureFree);
  picture.use_argb = 1;
  picture.width = size.width;
  picture.height = size.height;
  check(WebPPictureImportRGBX(&picture, &pixels.front().r, size.width * int(sizeof(Rgba))));
  const auto scaled = [&](int length) { return std::max(static_cast<int>(length * grade.scale), 1); };
  if (grade.scale < 1) check(WebPPictureRescale(&picture, scaled(size.width), scaled(size.height)));

  WebPMemoryWriter written;
  WebPMemoryWriterInit(&written);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> bytes(&written, WebPMemoryWriterClear);
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &written;
  check(WebPEncode(&config, &picture));
  return {reinterpret_cast<const char*>(written.mem), written.size};
}

}  // namespace

std::string WebpEncoder::encode(std::span<const Rgba> pixels, Size size, size_t most_bytes) {
  // Tiny pictures are mostly headers.
  constexpr size_t header_bytes = 2000;
  const size_t most_lossless = header_bytes + size_t(most_lossless_bytes_a_pixel * double(size.pixels()));
  for (;; ++thrift_) {
    std::string file = as_webp(pixels, size, webp_grades.at(thrift_));
    const bool fits = file.size() <= most_bytes && (thrift_ > 0 || file.size() <= most_lossless);
    if (fits || thrift_ + 1 == webp_grades.size()) return file;
  }
}

bool WebpEncoder::has_shrunk() const { return webp_grades.at(thrift_).scale < 1; }

}  // namespace fieldscope
