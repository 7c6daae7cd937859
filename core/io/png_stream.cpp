#include "core/io/png_stream.h"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "core/base/parallel.h"
#include "core/io/png_text.h"

namespace fieldscope {
namespace {

using namespace std::string_view_literals;

constexpr size_t stripe_pixels = 1 << 16;  // Enough that a stripe's own code tables cost nothing.

// Some rows, compressed alone and ending on a whole byte, so that stripes can simply be put end to end.
struct Stripe {
  std::string chunk;
  uLong checksum;
  size_t filtered_length;
};

std::string big_endian(size_t number) {
  return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

u8 paeth_prediction(short left, short above, short corner) {
  const auto to_left = short(std::abs(above - corner)), to_above = short(std::abs(left - corner));
  const auto to_corner = short(std::abs(left + above - 2 * corner));
  return u8(to_left <= std::min(to_above, to_corner) ? left : to_above <= to_corner ? above : corner);
}

// It begins with a black pixel, which stands left of the picture.
template <size_t channels, class Pixel>
std::vector<u8> stored_row(std::span<const Pixel> pixels) {
  constexpr size_t step = channels * sizeof(Pixel::a);
  std::vector<u8> row(step * (pixels.size() + 1));
  u8* out = row.data();
  for (Pixel pixel : pixels) {
    if constexpr (std::is_same_v<Pixel, DeepRgba>)
      pixel = {std::rotl(pixel.r, 8), std::rotl(pixel.g, 8), std::rotl(pixel.b, 8), std::rotl(pixel.a, 8)};
    std::memcpy(out += step, &pixel, step);
  }
  return row;
}

template <size_t channels, class Pixel>
std::vector<u8> filtered(std::span<const Pixel> pixels, std::vector<u8> above) {
  constexpr u8 paeth_filter = 4;
  constexpr size_t step = channels * sizeof(Pixel::a);
  const size_t length = above.size() - step, width = length / step;
  std::vector<u8> bytes(pixels.size() / width * (1 + length));
  u8* out = bytes.data();
  for (size_t first = 0; first < pixels.size(); first += width, out += length) {
    std::vector<u8> row = stored_row<channels>(pixels.subspan(first, width));
    *out++ = paeth_filter;
    const u8 *now = row.data(), *before = above.data();
    for (size_t at = 0; at < length; ++at)
      out[at] = now[at + step] - paeth_prediction(now[at], before[at + step], before[at]);
    above = std::move(row);
  }
  return bytes;
}

// Filtered rows are runs and noise, so searching for longer matches would take several times as long for little.
Stripe compressed(std::vector<u8> bytes) {
  constexpr int without_header = -MAX_WBITS;
  constexpr size_t flush_length = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, without_header, MAX_MEM_LEVEL, Z_RLE) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
  std::string data(deflateBound(&stream, bytes.size()) + flush_length, 0);
  stream.next_in = bytes.data();
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(data.data());
  stream.avail_out = data.size();
  deflate(&stream, Z_SYNC_FLUSH);
  data.resize(stream.total_out);
  return {png_chunk("IDAT", data), adler32_z(1, bytes.data(), bytes.size()), bytes.size()};
}

}  // namespace

std::string png_chunk(std::string_view type, std::string_view data) {
  std::string chunk = big_endian(data.size());
  chunk.reserve(data.size() + 12);
  chunk.append(type).append(data);
  chunk += big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()) + 4, chunk.size() - 4));
  return chunk;
}

PngStream::PngStream(ByteSink append, Size size, std::string_view scene_text, bool has_alpha,
                     const PrintSettings& print)
    : append_(std::move(append)),
      has_alpha_(has_alpha),
      width_(size.width),
      rows_left_(size.height),
      row_above_((width_ + 1) * (has_alpha ? 4 : 3) * (print.depth / 8)) {
  constexpr auto perceptual = "\0"sv, zlib_header = "\x78\x01"sv, in_metres = "\1"sv;
  const std::string layout{char(print.depth), char(has_alpha ? 6 : 2), 0, 0, 0};
  append_("\x89PNG\r\n\x1a\n");
  append_(png_chunk("IHDR", big_endian(size.width).append(big_endian(size.height)).append(layout)));
  if (print.dpi) {
    const std::string density = big_endian(std::lround(*print.dpi / 0.0254));
    append_(png_chunk("pHYs", (density + density).append(in_metres)));
  }
  append_(png_chunk("sRGB", perceptual));
  if (!scene_text.empty()) append_(png_scene_chunk(scene_text));
  append_(png_chunk("IDAT", zlib_header));
}

template <class Pixel>
void PngStream::add(std::span<const Pixel> pixels) {
  static_assert(std::endian::native == std::endian::little);
  const size_t width = width_, step = divide_up(stripe_pixels, width) * width;
  std::vector<Stripe> stripes(divide_up(pixels.size(), step));
  const auto filter = has_alpha_ ? filtered<4, Pixel> : filtered<3, Pixel>;
  const auto store = has_alpha_ ? stored_row<4, Pixel> : stored_row<3, Pixel>;
  share_out(int(stripes.size()), int(stripes.size()), [&] {
    return [&](int index) {
      const size_t first = index * step;
      stripes[index] = compressed(filter(pixels.subspan(first, std::min(step, pixels.size() - first)),
                                         first == 0 ? row_above_ : store(pixels.subspan(first - width, width))));
    };
  });

  for (const Stripe& stripe : stripes) {
    append_(stripe.chunk);
    checksum_ = adler32_combine(checksum_, stripe.checksum, static_cast<z_off_t>(stripe.filtered_length));
  }
  row_above_ = store(pixels.last(width));
  rows_left_ -= static_cast<int>(pixels.size() / width);
  if (rows_left_ > 0) return;
  constexpr auto empty_last_block = "\x03\0"sv;
  append_(png_chunk("IDAT", std::string(empty_last_block) + big_endian(checksum_)) + png_chunk("IEND", ""));
}
template void PngStream::add(std::span<const Rgba>);
template void PngStream::add(std::span<const DeepRgba>);

}  // namespace fieldscope
