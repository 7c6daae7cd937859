// Uses libpng's full interface, because the simple one converts gamma and so changes the numbers.
#include "core/image/make_image.h"
#include "core/image/read_image.h"
#include "core/io/png_reader.h"

namespace fieldscope {

Image decode_png(std::string_view bytes) {
  PngReader reader([&](char* out, size_t count) {
    const size_t copied = bytes.copy(out, count);
    bytes.remove_prefix(copied);
    return copied == count;
  });
  Size size;
  size_t channels = 0, level_bytes = 0;
  ImageKind kind = ImageKind::grey;
  int passes = 0;
  reader.attempt([&](png_structp png, png_infop info) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Our own limit has the clearer message.
    png_read_info(png, info);
    size = {int(png_get_image_width(png, info)), int(png_get_image_height(png, info))};
    if ((png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR) != 0) kind = ImageKind::colour;
    validate_image_size(size.width, size.height, kind);
    png_set_expand(png);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    channels = png_get_channels(png, info);
    level_bytes = png_get_bit_depth(png, info) / 8;
  });

  // Left untouched, so that a file that only claims to be large fails before it has cost any memory.
  const size_t row_bytes = size.width * channels * level_bytes;
  const auto levels = std::make_unique_for_overwrite<u8[]>(row_bytes * size.height);
  reader.attempt([&](png_structp png, png_infop) {
    for (int row = 0; row < passes * size.height; ++row) {
      png_read_row(png, levels.get() + row % size.height * row_bytes, nullptr);
    }
    png_read_end(png, nullptr);
  });

  const auto level = [&](size_t pixel, int channel) {
    const u8* at = levels.get() + (pixel * channels + channel) * level_bytes;
    return level_bytes == 1 ? at[0] : at[0] << 8 | at[1];
  };
  const int white = level_bytes == 1 ? 255 : 65'535;
  Image image = image_from_levels(size, kind, white, level);
  const bool has_alpha = channels % 2 == 0;
  for (size_t pixel = 0; has_alpha && image.warning.empty() && pixel < size.pixels(); ++pixel) {
    if (level(pixel, int(channels) - 1) != white) image.warning = "The image's transparency is ignored.";
  }
  return image;
}

}  // namespace fieldscope
