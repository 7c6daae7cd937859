#include "core/io/png_stream.h"

#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <future>
#include <memory>

#include "core/base/platform.h"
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

template <size_t channels>
std::vector<u8> filtered(std::span<const Rgba> pixels, std::span<const Rgba> row_above) {
  constexpr u8 paeth_filter = 4;
  const size_t width = row_above.size(), length = channels * width;
  // Each begins with a black pixel, which stands left of the picture.
  std::vector<u8> row(channels + length), above(channels + length);
  const auto unpack = [width](const Rgba* from, u8* to) {
    for (size_t x = 0; x < width; ++x) std::memcpy(to + channels * (x + 1), from + x, channels);
  };
  unpack(row_above.data(), above.data());
  std::vector<u8> bytes(pixels.size() / width * (1 + length));
  u8* out = bytes.data();
  for (size_t first = 0; first < pixels.size(); first += width, out += length) {
    unpack(&pixels[first], row.data());
    *out++ = paeth_filter;
    const u8 *now = row.data(), *before = above.data();
    for (size_t at = 0; at < length; ++at)
      out[at] = now[at + channels] - paeth_prediction(now[at], before[at + channels], before[at]);
    std::swap(row, above);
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

PngStream::PngStream(ByteSink append, Size size, std::string_view scene_text, bool has_alpha)
    : append_(std::move(append)), has_alpha_(has_alpha), rows_left_(size.height), row_above_(size.width) {
  constexpr auto perceptual = "\0"sv, zlib_header = "\x78\x01"sv;
  const auto eight_bits = has_alpha ? "\x08\x06\0\0\0"sv : "\x08\x02\0\0\0"sv;
  append_("\x89PNG\r\n\x1a\n");
  append_(png_chunk("IHDR", big_endian(size.width).append(big_endian(size.height)).append(eight_bits)));
  append_(png_chunk("sRGB", perceptual));
  if (!scene_text.empty()) append_(png_scene_chunk(scene_text));
  append_(png_chunk("IDAT", zlib_header));
}

void PngStream::add_rows(std::span<const Rgba> pixels) {
  const size_t width = row_above_.size(), step = divide_up(stripe_pixels, width) * width;
  std::vector<Stripe> stripes(divide_up(pixels.size(), step));
  const auto filter = has_alpha_ ? filtered<4> : filtered<3>;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = 0; (index = next++) < stripes.size();) {
      const size_t first = index * step;
      stripes[index] = compressed(filter(pixels.subspan(first, std::min(step, pixels.size() - first)),
                                         first == 0 ? row_above_ : pixels.subspan(first - width, width)));
    }
  };
  std::vector<std::future<void>> workers(std::min<size_t>(usable_cores(), stripes.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();

  for (const Stripe& stripe : stripes) {
    append_(stripe.chunk);
    checksum_ = adler32_combine(checksum_, stripe.checksum, static_cast<z_off_t>(stripe.filtered_length));
  }
  std::ranges::copy(pixels.last(width), row_above_.begin());
  rows_left_ -= static_cast<int>(pixels.size() / width);
  if (rows_left_ > 0) return;
  constexpr auto empty_last_block = "\x03\0"sv;
  append_(png_chunk("IDAT", std::string(empty_last_block) + big_endian(checksum_)) + png_chunk("IEND", ""));
}

}  // namespace fieldscope
