#include "core/image/make_image.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <format>
#include <limits>
#include <optional>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/image/spline.h"

namespace fieldscope {
namespace {

// Of the pixels that are not missing. Inside out if all are.
FieldLayer::Range extremes(const Image& image, const std::vector<double>& values) {
  FieldLayer::Range range{infinity<double>(), -infinity<double>()};
  for (size_t pixel = 0; pixel < values.size(); ++pixel) {
    if (!image.missing.empty() && image.missing[pixel] != 0) continue;
    range = {std::min(range.low, values[pixel]), std::max(range.high, values[pixel])};
  }
  return range;
}

// Instruments and GIS programs fill the gaps in their data with one number, far from all the others. The largest float
// or double is never data; another extreme is a filler only if it is absurdly far out, or customary and clearly apart.
std::optional<double> no_data_value(const std::vector<double>& values) {
  constexpr double huge = 9.9e19, absurd_ratio = 1e9;
  constexpr std::array customary{-999.0, -9999.0, -99999.0, -999999.0, -32767.0, -32768.0, -2147483648.0};
  const auto range_without = [&](double left_out) {
    FieldLayer::Range range{infinity<double>(), -infinity<double>()};
    for (const double value : values) {
      if (std::isfinite(value) && value != left_out) range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
  };
  const FieldLayer::Range all = range_without(infinity<double>());
  if (all.low > all.high) return std::nullopt;
  for (const double end : {all.low, all.high}) {
    const double size = std::abs(end);
    if (size == std::numeric_limits<float>::max() || size == std::numeric_limits<double>::max()) return end;
    if (size < huge && std::ranges::count(customary, end) == 0) continue;
    const auto [low, high] = range_without(end);
    const bool is_apart = size < huge ? low - end > high - low : size > absurd_ratio * std::max(-low, high);
    if (low < high && is_apart) return end;
  }
  return std::nullopt;
}

// Makes them NaN. Returns them as words for a warning.
std::string blank_no_data(std::vector<double>& real, std::vector<double>& imaginary) {
  std::string words;
  for (std::vector<double>* part : {&real, &imaginary}) {
    for (int end = 0; end < 2; ++end) {
      const std::optional<double> filler = no_data_value(*part);
      if (!filler) break;
      std::ranges::replace(*part, *filler, not_a_number<double>());
      words += std::format("{}{:g}", words.empty() ? "" : " and ", *filler);
    }
  }
  return words;
}

void find_missing(Image& image, std::vector<double>& real, std::vector<double>& imaginary) {
  const std::string fillers = blank_no_data(real, imaginary);
  size_t count = 0, first = 0;
  for (size_t pixel = 0; pixel < real.size(); ++pixel) {
    if (std::isfinite(real[pixel]) && (imaginary.empty() || std::isfinite(imaginary[pixel]))) continue;
    if (count++ == 0) {
      first = pixel;
      image.missing.resize(real.size());
    }
    image.missing[pixel] = 1;
  }
  if (count == 0) return;
  image.warning = std::format("The image has {} {} pixel{}, the first at column {}, row {}.", count,
                              fillers.empty() ? "NaN or infinite" : "undefined", count == 1 ? "" : "s",
                              first % image.size.width, first / image.size.width);
  if (!fillers.empty()) image.warning += " Values of " + fillers + " are taken to mean no data.";
}

void choose_scale(Image& image, const std::vector<double>& real, const std::vector<double>& imaginary) {
  const auto [low, high] = extremes(image, real);
  if (low > high) return;
  const auto [least, most] = extremes(image, imaginary);
  const bool is_far_from_zero = imaginary.empty() && high - low < std::abs(low) / 16;
  image.offset = is_far_from_zero ? low : 0;
  const double reach = std::max({high - image.offset, image.offset - low, most, -least});
  image.scale = reach > 0 ? std::ldexp(1.0, std::max(std::ilogb(reach), -1000)) : 1;
  const double margin = low < high ? 0 : std::max(1.0, std::abs(low) / 1024);
  image.range = {low - margin, high + margin};
}

ImagePlane plane_of(const Image& image, const std::vector<double>& values) {
  ImagePlane plane{.texels = std::vector<float>(values.size())};
  for (size_t pixel = 0; pixel < values.size(); ++pixel) {
    const bool is_missing = !image.missing.empty() && image.missing[pixel] != 0;
    plane.texels[pixel] = is_missing ? not_a_number<float>() : float((values[pixel] - image.offset) / image.scale);
  }
  if (!image.missing.empty()) fill_gaps(plane.texels, image.size);
  plane.spline = spline_coefficients(plane.texels, image.size);
  return plane;
}

bool is_exact(const Image& image, const ImagePlane& plane, const std::vector<double>& values) {
  return std::ranges::equal(values, plane.texels, [&](double value, float texel) {
    return !std::isfinite(value) || value == image.offset + image.scale * texel;
  });
}

double from_half(u64 bits) {
  const int exponent = int(bits >> 10 & 31), mantissa = int(bits & 1023);
  const double special = mantissa == 0 ? infinity<double>() : not_a_number<double>();
  const double size =
      exponent == 31 ? special : std::ldexp(mantissa + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return bits >> 15 != 0 ? -size : size;
}

}  // namespace

double number_in(u64 bits, char kind, size_t bytes) {
  const size_t unused = 64 - 8 * bytes;
  if (kind == 'i') return double(i64(bits << unused) >> unused);
  if (kind == 'u' || kind == 'b') return double(bits);
  return bytes == 8 ? std::bit_cast<double>(bits) : bytes == 4 ? std::bit_cast<float>(u32(bits)) : from_half(bits);
}

void validate_image_size(u64 width, u64 height, ImageKind kind) {
  if (width == 0 || height == 0) throw BadInput("it has no pixels");
  if (width > Image::max_side || height > Image::max_side) {
    throw BadInput(
        std::format("it claims {}x{} pixels, and a side may have at most {}", width, height, Image::max_side));
  }
  // The planes, and the file's own pixels while those are made.
  const u64 needed = width * height * (kind == ImageKind::grey ? 20 : 40);
  if (const u64 memory = usable_memory_bytes(); needed > memory) {
    throw BadInput(std::format("its {}x{} pixels need {:.1f} GB of memory, and there is only {:.1f} GB", width, height,
                               double(needed) / 1e9, double(memory) / 1e9));
  }
}

Image image_from_values(Size size, std::vector<double> real, std::vector<double> imaginary) {
  Image image{.size = size, .kind = imaginary.empty() ? ImageKind::grey : ImageKind::complex};
  find_missing(image, real, imaginary);
  choose_scale(image, real, imaginary);
  image.planes.push_back(plane_of(image, real));
  if (!imaginary.empty()) image.planes.push_back(plane_of(image, imaginary));
  if (!is_exact(image, image.planes.front(), real) ||
      (!imaginary.empty() && !is_exact(image, image.planes.back(), imaginary))) {
    image.planes.back().exact = std::move(imaginary);
    image.planes.front().exact = std::move(real);
  }
  return image;
}

Image image_from_levels(Size size, ImageKind kind, int white, const std::function<int(size_t, int)>& level) {
  // Dividing by a power of two keeps the levels exact.
  const auto per_level = float(1.0 / (white + 1));
  Image image{.size = size, .kind = kind, .scale = (white + 1.0) / white};
  image.planes.resize(kind == ImageKind::colour ? 4 : 1, {.texels = std::vector<float>(size.pixels())});
  for (size_t pixel = 0; pixel < size.pixels(); ++pixel) {
    const auto texel = [&](int channel) { return float(level(pixel, channel)) * per_level; };
    const auto colour = [&](int channel) { return image.planes[1 + channel].texels[pixel] = texel(channel); };
    image.planes[0].texels[pixel] =
        kind == ImageKind::colour ? float(0.2126 * colour(0) + 0.7152 * colour(1) + 0.0722 * colour(2)) : texel(0);
  }
  for (ImagePlane& plane : image.planes) plane.spline = spline_coefficients(plane.texels, size);
  return image;
}

}  // namespace fieldscope
