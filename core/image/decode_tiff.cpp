// Grey and RGB samples are read as they are stored. libtiff turns any other kind into 8-bit colour.
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <sstream>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/image/make_image.h"
#include "core/image/read_image.h"
#include "core/io/tiff_file.h"

namespace fieldscope {
namespace {

template <class Value>
Value tiff_tag(const TiffFile& file, u32 tag, Value absent = 0) {
  TIFFGetField(file.get(), tag, &absent);
  return absent;
}

// The samples of each pixel in turn, row by row.
struct TiffSamples {
  Size size;
  size_t channels, sample_bytes;
  u16 format = SAMPLEFORMAT_UINT;
  // Left untouched, so that a file that only claims to be large fails before it has cost any memory.
  std::unique_ptr<u8[]> bytes = std::make_unique_for_overwrite<u8[]>(size.pixels() * channels * sample_bytes);

  u8* place(size_t pixel, size_t channel) const { return bytes.get() + (pixel * channels + channel) * sample_bytes; }

  double number(size_t pixel, size_t channel) const {
    u64 bits = 0;
    std::memcpy(&bits, place(pixel, channel), sample_bytes);
    return number_in(bits, format == SAMPLEFORMAT_IEEEFP ? 'f' : format == SAMPLEFORMAT_INT ? 'i' : 'u', sample_bytes);
  }

  // Floats run to 1.
  double white() const {
    const int bits = 8 * int(sample_bytes) - (format == SAMPLEFORMAT_INT ? 1 : 0);
    return format == SAMPLEFORMAT_IEEEFP ? 1 : std::ldexp(1.0, bits) - 1;
  }
};

// A strip is a tile as wide as the image.
void read_tiff_blocks(const TiffFile& file, const TiffSamples& samples) {
  const size_t width = samples.size.width, height = samples.size.height;
  const bool is_tiled = TIFFIsTiled(file.get()) != 0;
  const bool is_planar = tiff_tag<u16>(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const size_t across = is_tiled ? tiff_tag<u32>(file, TIFFTAG_TILEWIDTH) : width;
  const size_t down = is_tiled ? tiff_tag<u32>(file, TIFFTAG_TILELENGTH)
                               : std::min<size_t>(tiff_tag<u32>(file, TIFFTAG_ROWSPERSTRIP, u32(height)), height);
  const size_t step = samples.sample_bytes * (is_planar ? 1 : tiff_tag<u16>(file, TIFFTAG_SAMPLESPERPIXEL, 1));
  file.require(across > 0 && down > 0);
  if (double(across) * double(down) * double(step) > double(usable_memory_bytes()) / 4)
    throw BadInput("its strips or tiles are larger than memory can hold");
  const size_t block_bytes = across * down * step, kept = samples.sample_bytes * (is_planar ? 1 : samples.channels);
  const auto block = std::make_unique_for_overwrite<u8[]>(block_bytes);
  const auto read_block = [&](u32 left, u32 top, u16 plane) {
    const size_t rows = std::min(down, height - top), columns = std::min(across, width - left);
    TIFF* tiff = file.get();
    const auto room = tmsize_t(block_bytes);
    const tmsize_t got = is_tiled
                             ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), block.get(), room)
                             : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block.get(), room);
    file.require(got >= tmsize_t(rows * across * step));
    for (size_t y = 0; y < rows; ++y) {
      for (size_t x = 0; x < columns; ++x)
        std::memcpy(samples.place((top + y) * width + left + x, plane), block.get() + (y * across + x) * step, kept);
    }
  };
  for (size_t plane = 0; plane < (is_planar ? samples.channels : 1); ++plane) {
    for (size_t top = 0; top < height; top += down) {
      for (size_t left = 0; left < width; left += across) read_block(u32(left), u32(top), u16(plane));
    }
  }
}

TiffSamples converted_tiff_samples(const TiffFile& file, Size size, u16 orientation) {
  std::array<char, 1024> reason{};  // The size that libtiff expects.
  if (TIFFRGBAImageOK(file.get(), reason.data()) == 0)
    throw BadInput(std::string("this kind of TIFF cannot be read: ") + reason.data());
  TiffSamples samples{size, 4, 1};
  // Asked for the file's own orientation, it turns nothing.
  file.require(TIFFReadRGBAImageOriented(file.get(), size.width, size.height,
                                         reinterpret_cast<u32*>(samples.bytes.get()), orientation, 1) != 0);
  return samples;
}

// Grey samples of 8 or 16 bits are a picture's levels, as colours are. Any others are measurements.
Image image_of_tiff(const TiffSamples& samples, ImageKind kind, const Orientation& turn, bool is_negative) {
  const double white = samples.white();
  const auto number = [&](size_t pixel, int channel) { return samples.number(turn.stored_pixel(pixel), channel); };
  if (samples.format == SAMPLEFORMAT_UINT && samples.sample_bytes <= 2) {
    return image_from_levels(turn.size(), kind, int(white), [&](size_t pixel, int channel) {
      return int(is_negative ? white - number(pixel, channel) : number(pixel, channel));
    });
  }
  if (kind == ImageKind::grey) {
    std::vector<double> values(samples.size.pixels());
    for (size_t pixel = 0; pixel < values.size(); ++pixel) values[pixel] = number(pixel, 0);
    return image_from_values(turn.size(), std::move(values));
  }
  constexpr int top = (1 << 24) - 1;
  bool is_clipped = false;
  Image image = image_from_levels(turn.size(), kind, top, [&](size_t pixel, int channel) {
    const double share = number(pixel, channel) / white, within = std::fmin(std::fmax(share, 0), 1);
    is_clipped = is_clipped || share != within;
    return int(std::lround(within * top));
  });
  if (is_clipped) image.warning = "The image's colours are clipped to the range from 0 to 1.";
  return image;
}

}  // namespace

Image decode_tiff(std::string_view bytes) {
  std::stringbuf source(std::string(bytes), std::ios::in);
  const TiffFile file(source, "rm");
  file.require(file.get() != nullptr);
  const auto photometric = tiff_tag<u16>(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  const bool is_grey = photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE;
  const ImageKind kind = is_grey ? ImageKind::grey : ImageKind::colour;
  const auto width = tiff_tag<u32>(file, TIFFTAG_IMAGEWIDTH), height = tiff_tag<u32>(file, TIFFTAG_IMAGELENGTH);
  validate_image_size(width, height, kind);
  const Size size{int(width), int(height)};
  const size_t bits = tiff_tag<u16>(file, TIFFTAG_BITSPERSAMPLE, 1), colours = is_grey ? 1 : 3;
  const size_t channels = tiff_tag<u16>(file, TIFFTAG_SAMPLESPERPIXEL, 1);
  const auto format = tiff_tag<u16>(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  const auto orientation = tiff_tag<u16>(file, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  if (format > SAMPLEFORMAT_VOID || (format == SAMPLEFORMAT_IEEEFP && bits < 16))
    throw BadInput("its samples are neither integers nor real floats");

  const bool is_plain = (is_grey || photometric == PHOTOMETRIC_RGB) && channels >= colours &&
                        (bits == 8 || bits == 16 || bits == 32 || bits == 64);
  const TiffSamples samples = is_plain ? TiffSamples{size, std::min(channels, colours + 1), bits / 8,
                                                     format == SAMPLEFORMAT_VOID ? u16(SAMPLEFORMAT_UINT) : format}
                                       : converted_tiff_samples(file, size, orientation);
  if (is_plain) read_tiff_blocks(file, samples);
  Image image = image_of_tiff(samples, kind, {size, orientation}, is_plain && photometric == PHOTOMETRIC_MINISWHITE);

  const auto warn = [&](const char* sentence) {
    image.warning += (image.warning.empty() ? "" : " ") + std::string(sentence);
  };
  bool is_opaque = true;
  const double white = samples.white();
  for (size_t pixel = 0; samples.channels > colours && is_opaque && pixel < size.pixels(); ++pixel)
    is_opaque = samples.number(pixel, samples.channels - 1) == white;
  if (!is_opaque) warn("The image's transparency is ignored.");
  if (TIFFLastDirectory(file.get()) == 0) warn("Only the first of the TIFF's pages is read.");
  return image;
}

}  // namespace fieldscope
