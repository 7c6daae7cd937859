#include <gmock/gmock.h>
#include <tiffio.h>

#include <fstream>
#include <random>
#include <sstream>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/image/read_image.h"
#include "core/io/png_stream.h"
#include "core/io/tiff_stream.h"

namespace fieldscope::tiff_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr Size size{37, 21};

class Tiffs : public testing::Test {
 protected:
  const fs::path& path() const { return file_.path(); }
  std::string bytes() const { return (std::ostringstream() << std::ifstream(path(), std::ios::binary).rdbuf()).str(); }

  struct Layout {
    int channels = 1;
    bool is_tiled = false, is_planar = false;
    const char* mode = "w";
    int photometric = -1, orientation = ORIENTATION_TOPLEFT;
  };

  static int sample(int x, int y, int channel) { return 3 * x + 5 * y + 11 * channel; }

  // By libtiff's own encoder, in blocks of 16 rows.
  template <class Number>
  Image written(const Layout& layout, double scale = 1) const {
    TIFF* tiff = TIFFOpen(path().string().c_str(), layout.mode);
    const int format = std::is_floating_point_v<Number> ? SAMPLEFORMAT_IEEEFP
                       : std::is_signed_v<Number>       ? SAMPLEFORMAT_INT
                                                        : SAMPLEFORMAT_UINT;
    const int usual = layout.channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    for (const auto& [tag, value] : std::vector<std::pair<u32, int>>{
             {TIFFTAG_IMAGEWIDTH, size.width},
             {TIFFTAG_IMAGELENGTH, size.height},
             {TIFFTAG_BITSPERSAMPLE, 8 * int(sizeof(Number))},
             {TIFFTAG_SAMPLESPERPIXEL, layout.channels},
             {TIFFTAG_SAMPLEFORMAT, format},
             {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
             {TIFFTAG_PHOTOMETRIC, layout.photometric < 0 ? usual : layout.photometric},
             {TIFFTAG_ORIENTATION, layout.orientation},
             {TIFFTAG_PLANARCONFIG, layout.is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
             {layout.is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16}})
      TIFFSetField(tiff, tag, value);
    if (layout.is_tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
    const int across = layout.is_tiled ? 16 : size.width, together = layout.is_planar ? 1 : layout.channels;
    u32 number = 0;
    for (int plane = 0; plane < layout.channels / together; ++plane) {
      for (int top = 0; top < size.height; top += 16) {
        for (int left = 0; left < size.width; left += across) {
          std::vector<Number> block(size_t(layout.is_tiled ? 16 : std::min(16, size.height - top)) * across * together);
          for (int at = 0; at < std::ssize(block); ++at)
            block[at] = Number(
                scale * sample(left + at / together % across, top + at / together / across, plane + at % together));
          (layout.is_tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, number++, block.data(),
                                                                           tmsize_t(block.size() * sizeof(Number)));
        }
      }
    }
    TIFFClose(tiff);
    return *read_image(path());
  }

  static double value(const Image& image, int x, int y, int channel = 0) {
    const ImagePlane& plane = image.planes.at(image.kind == ImageKind::colour ? channel + 1 : 0);
    return image.offset + image.scale * plane.texels.at(size_t(y) * image.size.width + x);
  }

  static void expect_samples(const Image& image, double scale) {
    ASSERT_EQ(image.size, size);
    for (int at = 0; at < int(size.pixels()) * (image.kind == ImageKind::colour ? 3 : 1); ++at) {
      const int x = at % size.width, y = at / size.width % size.height, channel = at / int(size.pixels());
      ASSERT_NEAR(value(image, x, y, channel), scale * sample(x, y, channel), std::abs(scale) / 1000) << at;
    }
  }

 private:
  TemporaryPath file_{fs::temp_directory_path() / ("fieldscope-" + std::to_string(std::random_device()()) + ".tif")};
};

TEST_F(Tiffs, AreReadInEveryLayout) {
  for (int kind = 0; kind < 16; ++kind) {
    SCOPED_TRACE(kind);
    const Layout layout{kind % 4 + 1, (kind & 4) != 0, (kind & 8) != 0, std::array{"w", "wb", "w8"}.at(kind % 3)};
    expect_samples(written<u8>(layout), 1.0 / 255);
    expect_samples(written<u16>(layout, 251), 251.0 / 65'535);
    const Image floats = written<float>(layout, 1.0 / 256);
    expect_samples(floats, 1.0 / 256);
    EXPECT_EQ(floats.kind, layout.channels < 3 ? ImageKind::grey : ImageKind::colour);
    EXPECT_EQ(floats.warning, layout.channels % 2 == 0 ? "The image's transparency is ignored." : "");
  }
}

TEST_F(Tiffs, MeasurementsKeepTheirValuesAndTagsAreHeeded) {
  expect_samples(written<short>({}, -7), -7);
  expect_samples(written<double>({}, 1e40), 1e40);
  EXPECT_THAT(written<float>({.channels = 3}).warning, HasSubstr("clipped"));
  EXPECT_NEAR(value(written<u8>({.photometric = PHOTOMETRIC_MINISWHITE}), 1, 0), 252.0 / 255, 1e-6);
  // A quarter turn clockwise brings the bottom left corner to the top left.
  const Image turned = written<u8>({.orientation = ORIENTATION_RIGHTTOP});
  EXPECT_EQ(turned.size, (Size{size.height, size.width}));
  EXPECT_NEAR(value(turned, 0, 0), sample(0, size.height - 1, 0) / 255.0, 1e-6);
  const Image inks =
      written<u8>({.channels = 4, .photometric = PHOTOMETRIC_SEPARATED, .orientation = ORIENTATION_BOTLEFT});
  EXPECT_NEAR(value(inks, 0, size.height - 1, 1), (1 - 11 / 255.0) * (1 - 33 / 255.0), 0.005);
}

TEST_F(Tiffs, DamageIsRefusedOrHarmless) {
  written<u16>({.channels = 3, .is_tiled = true});
  const std::string whole = bytes();
  for (const size_t length : {size_t{4}, size_t{100}, whole.size() / 2, whole.size() - 40}) {
    EXPECT_THAT([&] { decode_tiff(whole.substr(0, length)); },
                testing::ThrowsMessage<BadInput>(HasSubstr("TIFF is damaged")));
  }
  int refused = 0;
  for (size_t at = whole.size() - 250; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] = char(changed[at] ^ 0x15);
    try {
      decode_tiff(changed);
    } catch (const BadInput&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 40);
}

TEST_F(Tiffs, AndPngsKeepEveryBitAcrossBandsAndStrips) {
  static constexpr Size large{300, 500};
  std::mt19937 dice(1);
  std::vector<DeepRgba> pixels(large.pixels());
  for (DeepRgba& pixel : pixels) pixel = {u16(dice()), u16(dice()), u16(dice()), u16(dice())};
  const auto fill = [&](auto&& stream) {
    const std::span<const DeepRgba> all(pixels);
    stream.add_rows(all.first(size_t{7} * large.width));
    stream.add_rows(all.subspan(size_t{7} * large.width));
  };
  for (const bool has_alpha : {false, true}) {
    std::string png;
    fill(PngStream([&](std::string_view more) { png += more; }, large, "", has_alpha, {16, 254}));
    fill(TiffStream(path(), large, "# A Fieldscope scene\nπ", has_alpha, {16, 254}));
    EXPECT_EQ(read_tiff_scene(path()), "# A Fieldscope scene\nπ");
    EXPECT_THAT(png, HasSubstr(std::string("pHYs\0\0\x27\x10\0\0\x27\x10\1", 13)));  // 10,000 a metre.
    for (const Image& image : {decode_png(png), decode_tiff(bytes())}) {
      EXPECT_EQ(image.warning.empty(), !has_alpha);
      for (int at = 0; at < std::ssize(pixels); at += 7) {
        ASSERT_EQ(std::lround(65'535 * value(image, at, 0, 0)), pixels[at].r);
        ASSERT_EQ(std::lround(65'535 * value(image, at, 0, 2)), pixels[at].b);
      }
    }
  }
}

TEST_F(Tiffs, AreBigOnlyIfTheyCouldPassFourGigabytes) {
  const auto mark_for = [&](Size picture) {
    {
      const TiffStream abandoned(path(), picture, "", true, {.depth = 16});
    }
    return bytes().substr(0, 3);
  };
  EXPECT_EQ(mark_for({22'000, 22'000}), "II*");
  EXPECT_EQ(mark_for({23'170, 23'170}), "II+");
}

}  // namespace
}  // namespace fieldscope::tiff_test
