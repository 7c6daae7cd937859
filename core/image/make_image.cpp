#include "core/image/make_image.h"

#include <algorithm>
#include <cmath>
#include <format>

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

void find_missing(Image& image, const std::vector<double>& real, const std::vector<double>& imaginary) {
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
  image.warning = std::format("The image has {} NaN or infinite pixel{}, the first at column {}, row {}.", count,
                              count == 1 ? "" : "s", first % image.size.width, first / image.size.width);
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

}  // namespace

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
