#include <turbojpeg.h>

#include <utility>

#include "core/base/error.h"
#include "core/image/make_image.h"
#include "core/image/read_image.h"

namespace fieldscope {
namespace {

constexpr int most_scans = 500;  // Real progressive files have about ten, and each takes a pass over the image.

// 0 past the end.
size_t number_at(std::string_view bytes, size_t place, size_t length, bool is_big_endian = true) {
  size_t number = 0;
  for (size_t index = 0; index < length && place + length <= bytes.size(); ++index) {
    number = number << 8 | u8(bytes[place + (is_big_endian ? index : length - 1 - index)]);
  }
  return number;
}

// Exif's code, from 1 to 8, for how the camera was held.
size_t orientation_of(std::string_view bytes) {
  constexpr size_t exif_marker = 0xFFE1, orientation_tag = 0x0112, entry_bytes = 12;
  for (size_t at = 2; number_at(bytes, at, 2) >= 0xFFE0; at += 2 + number_at(bytes, at + 2, 2)) {
    if (number_at(bytes, at, 2) != exif_marker || at + 10 > bytes.size() || bytes.substr(at + 4, 4) != "Exif") continue;
    const std::string_view tiff = bytes.substr(at + 10);
    const auto number = [&](size_t place, size_t length) {
      return number_at(tiff, place, length, tiff.starts_with('M'));
    };
    const size_t directory = number(4, 4);
    for (size_t index = 0; index < number(directory, 2); ++index) {
      const size_t entry = directory + 2 + index * entry_bytes;
      if (number(entry, 2) == orientation_tag) return number(entry + 8, 2);
    }
  }
  return 1;
}

}  // namespace

Image decode_jpeg(std::string_view bytes) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  void* decoder = owner.get();
  if (decoder == nullptr) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status != 0) throw BadInput(std::string("the JPEG is damaged or unsupported: ") + tj3GetErrorStr(decoder));
  };
  check(tj3Set(decoder, TJPARAM_STOPONWARNING, 1));  // Or the missing part of a truncated file would be made up.
  check(tj3Set(decoder, TJPARAM_SCANLIMIT, most_scans));
  const auto* data = reinterpret_cast<const u8*>(bytes.data());
  check(tj3DecompressHeader(decoder, data, bytes.size()));
  const Size stored{tj3Get(decoder, TJPARAM_JPEGWIDTH), tj3Get(decoder, TJPARAM_JPEGHEIGHT)};
  if (stored.width < 0) throw BadInput("the JPEG is damaged: it ends before its picture starts");
  const int space = tj3Get(decoder, TJPARAM_COLORSPACE);
  const ImageKind kind = space == TJCS_GRAY ? ImageKind::grey : ImageKind::colour;
  validate_image_size(stored.width, stored.height, kind);

  const int format = space == TJCS_GRAY ? TJPF_GRAY : space == TJCS_CMYK || space == TJCS_YCCK ? TJPF_CMYK : TJPF_RGB;
  const size_t channels = tjPixelSize[format];
  const auto levels = std::make_unique_for_overwrite<u8[]>(stored.pixels() * channels);
  check(tj3Decompress8(decoder, data, bytes.size(), levels.get(), 0, format));

  const size_t turn = orientation_of(bytes);
  const bool transposes = turn >= 5 && turn <= 8;
  const bool flips_x = turn == 2 || turn == 3 || turn == 7 || turn == 8;
  const bool flips_y = turn == 3 || turn == 4 || turn == 6 || turn == 7;
  const Size size = transposes ? Size{stored.height, stored.width} : stored;
  return image_from_levels(size, kind, 255, [&](size_t pixel, int channel) {
    u32 x = u32(pixel) % size.width, y = u32(pixel) / size.width;
    if (transposes) std::swap(x, y);
    const size_t row = flips_y ? stored.height - 1 - y : y, column = flips_x ? stored.width - 1 - x : x;
    const u8* at = levels.get() + (row * stored.width + column) * channels;
    return format == TJPF_CMYK ? at[channel] * at[3] / 255 : at[channel];  // Inks are stored inverted.
  });
}

}  // namespace fieldscope
