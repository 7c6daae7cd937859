#include "core/image/read_image.h"

#include <gmock/gmock.h>
#include <png.h>
#include <turbojpeg.h>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "support/images.h"

namespace fieldscope {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;
using namespace std::string_literals;

std::vector<double> values_of(const Image& image, size_t plane = 0) {
  std::vector<double> values = image.planes[plane].exact;
  if (!values.empty()) return values;
  for (const float texel : image.planes[plane].texels) values.push_back(image.offset + image.scale * texel);
  return values;
}

auto is_near(const std::vector<double>& values, double tolerance = 1e-7) {
  return Pointwise(DoubleNear(tolerance), values);
}

std::string refusal(Image (*decode)(std::string_view), const std::string& bytes) {
  try {
    decode(bytes);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "accepted";
}

// With no `rows`, just a header and the start of the pixels.
std::string png_file(Size size, int depth, int type, const std::string& rows, int interlace = PNG_INTERLACE_NONE) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, size.width, size.height, depth, type, interlace, 0, 0);
  png_set_gAMA(png, info, 1);
  const std::vector<png_color> palette{{255, 0, 0}, {0, 0, 255}};
  if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 2);
  png_write_info(png, info);
  if (rows.empty()) {
    file += "\0\0\1\0IDAT"s;
  } else {
    for (int row = 0, count = png_set_interlace_handling(png) * size.height; row < count; ++row) {
      png_write_row(png, reinterpret_cast<png_const_bytep>(&rows[row % size.height * rows.size() / size.height]));
    }
    png_write_end(png, nullptr);
  }
  png_destroy_write_struct(&png, &info);
  return file;
}

// 16x8: white on the left, black on the right.
std::string jpeg_file(int subsampling, bool is_progressive = false) {
  std::vector<u8> rgb(size_t{16} * 8 * 3);
  for (size_t level = 0; level < rgb.size(); ++level) rgb[level] = level / 3 % 16 < 8 ? 255 : 0;
  const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 100);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, subsampling);
  tj3Set(encoder.get(), TJPARAM_PROGRESSIVE, int(is_progressive));
  u8* bytes = nullptr;
  size_t count = 0;
  tj3Compress8(encoder.get(), rgb.data(), 16, 0, 8, TJPF_RGB, &bytes, &count);
  std::string file(bytes, bytes + count);
  tj3Free(bytes);
  return file;
}

TEST(ReadImage, TakesEveryKindOfPngAsStored) {
  EXPECT_THAT(values_of(decode_png(png_file({2, 2}, 8, PNG_COLOR_TYPE_GRAY, "\0\x33\x66\xFF"s, PNG_INTERLACE_ADAM7))),
              is_near({0, 0.2, 0.4, 1}, 1e-15));
  EXPECT_THAT(values_of(decode_png(png_file({2, 1}, 16, PNG_COLOR_TYPE_GRAY, "\0\1\x80\0"s))),
              is_near({1 / 65535.0, 32768 / 65535.0}, 1e-15));
  EXPECT_THAT(values_of(decode_png(png_file({3, 1}, 1, PNG_COLOR_TYPE_GRAY, "\xA0"))), is_near({1, 0, 1}));
  EXPECT_THAT(values_of(decode_png(png_file({2, 1}, 1, PNG_COLOR_TYPE_PALETTE, "@"))), is_near({0.2126, 0.0722}));

  const Image translucent = decode_png(png_file({1, 1}, 8, PNG_COLOR_TYPE_RGBA, "\0\xFF\0\x80"s));
  EXPECT_THAT(values_of(translucent), is_near({0.7152}));
  EXPECT_THAT(values_of(translucent, 2), is_near({1}));
  EXPECT_THAT(translucent.warning, HasSubstr("transparency"));
}

TEST(ReadImage, TurnsAJpegAsTheCameraWasHeld) {
  EXPECT_THAT(values_of(decode_jpeg(jpeg_file(TJSAMP_GRAY))),
              is_near(tabulate({16, 8}, [](int column, int) { return column < 8; }), 0.01));
  const std::string exif = "\xFF\xE1\0\x1E"s + "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0"s;
  const Image turned = decode_jpeg(jpeg_file(TJSAMP_444).insert(2, exif));
  EXPECT_EQ(turned.kind, ImageKind::colour);
  EXPECT_THAT(values_of(turned), is_near(tabulate({8, 16}, [](int, int row) { return row < 8; }), 0.01));
}

TEST(ReadImage, TakesAJpegWhoseFaultsCostNoPixels) {
  const std::string clean = jpeg_file(TJSAMP_GRAY);
  const size_t scan = clean.find("\xFF\xDA"), end = clean.size() - 2;
  const auto edited = [&](size_t at, size_t count, const std::string& bytes) {
    return std::string(clean).replace(at, count, bytes);
  };
  for (const auto& [file, warning] : std::vector<std::pair<std::string, std::string>>{
           {edited(scan, 0, "stray"), "^$"},
           {edited(scan + 8, 1, "\0"s), "^$"},  // The scan's last coefficient, as Samsung's phones give it.
           {edited(11, 1, "\2"), "^$"},         // JFIF 2.
           {edited(end, 0, std::string(40, 'x')), "stray bytes"},
           {edited(end, 2, ""), "end marker"}}) {
    const Image image = decode_jpeg(file);
    EXPECT_EQ(values_of(image), values_of(decode_jpeg(clean)));
    EXPECT_THAT(image.warning, testing::ContainsRegex(warning));
  }
  EXPECT_THAT(refusal(decode_jpeg, edited(scan + 11, end - scan - 11, "")), HasSubstr("damaged"));
}

TEST(ReadImage, ANoDataValueIsUndefinedAndDoesNotSpread) {
  constexpr Size size{9, 7};
  const auto with = [&](double value) {
    std::vector<double> values = noise(size);
    values[0] = values[31] = value;
    return image_from_values(size, values);
  };
  const Image gaps = with(not_a_number<double>());
  for (const double filler : {-3.4028234663852886e38, 1.7976931348623157e308, 9.96921e36, 1e20, -9999.0, -32768.0}) {
    const Image image = with(filler);
    EXPECT_EQ(image.missing, gaps.missing) << filler;
    EXPECT_EQ(image.planes[0].spline, gaps.planes[0].spline) << filler;
    EXPECT_THAT(image.warning, HasSubstr("no data"));
  }
  for (const std::vector<double>& data : std::vector<std::vector<double>>{{-32768, -20000, 5, 32767},
                                                                          {-32768, 32767, 32767, 32767},
                                                                          {0, 0, 0, 1e30},
                                                                          {1, 2, 3, 1e9},
                                                                          {1e38, 1e35, 0, 1}}) {
    EXPECT_EQ(image_from_values({4, 1}, data).warning, "") << data[3];
  }
}

TEST(ReadImage, TakesNumbersOfEveryTypeAndOrder) {
  const auto read = [](const char* type, const std::string& data) {
    return values_of(decode_npy(npy_file(type, "(1, 2)", data)));
  };
  EXPECT_THAT(read("|b1", "\1\0"s), ElementsAre(1, 0));
  EXPECT_THAT(read("|i1", "\x80\x7F"), ElementsAre(-128, 127));
  EXPECT_THAT(read(">i2", "\xFF\xFE\1\0"s), ElementsAre(-2, 256));
  EXPECT_THAT(read("<u4", bytes_of<u32>({4'000'000'001, 3})), ElementsAre(4'000'000'001, 3));
  EXPECT_THAT(read("<i8", bytes_of<i64>({-5'000'000'001, 3})), ElementsAre(-5'000'000'001, 3));
  EXPECT_THAT(read("<f2", bytes_of<u16>({0xC100, 1})), ElementsAre(-2.5, 0x1p-24));
  EXPECT_THAT(read("<f8", bytes_of<double>({1e300, -1e-300})), ElementsAre(1e300, -1e-300));
  EXPECT_THAT(values_of(decode_npy(npy_file("|u1", "(2, 3)", "\1\4\2\5\3\6", true))), ElementsAre(1, 2, 3, 4, 5, 6));

  const Image complex = decode_npy(npy_file("<c8", "(1, 2)", bytes_of<float>({1, 2, 3, 4})));
  EXPECT_THAT(values_of(complex, 0), ElementsAre(1, 3));
  EXPECT_THAT(values_of(complex, 1), ElementsAre(2, 4));
}

TEST(ReadImage, RefusesEveryTruncation) {
  const std::vector<std::pair<Image (*)(std::string_view), std::string>> files{
      {decode_png, png_file({2, 2}, 8, PNG_COLOR_TYPE_GRAY, "abcd")},
      {decode_jpeg, jpeg_file(TJSAMP_420)},
      {decode_jpeg, jpeg_file(TJSAMP_420, true)},
      {decode_jpeg, jpeg_file(TJSAMP_420).insert(20, "stray")},
      {decode_npy, npy_file("|u1", "(2, 2)", "abcd")}};
  for (const auto& [decode, file] : files) {
    const size_t end_marker = decode == decode_jpeg ? 2 : 0;
    for (size_t length = 1; length < file.size() - end_marker; ++length) {
      EXPECT_THAT(refusal(decode, file.substr(0, length)),
                  testing::AnyOf(testing::HasSubstr("truncated"), testing::HasSubstr("damaged")))
          << length;
    }
  }
}

TEST(ReadImage, NamesTheCauseOfARefusal) {
  std::string flipped = png_file({2, 2}, 8, PNG_COLOR_TYPE_GRAY, "abcd");
  flipped[flipped.size() - 14] ^= 1;
  EXPECT_THAT(refusal(decode_png, flipped), HasSubstr("CRC"));
  EXPECT_THAT(refusal(decode_png, png_file({32769, 1}, 8, PNG_COLOR_TYPE_GRAY, "")), HasSubstr("at most 32768"));
  EXPECT_THAT(refusal(decode_png, png_file({32768, 32768}, 16, PNG_COLOR_TYPE_RGB, "")),
              HasSubstr(usable_memory_bytes() < 40ULL << 30 ? "GB of memory" : "truncated"));
  EXPECT_THAT(refusal(decode_npy, npy_file("<f8", "(4294967297, 1)", "12345678")), HasSubstr("at most 32768"));
  EXPECT_THAT(refusal(decode_npy, npy_file("<f8", "(0, 3)", "")), HasSubstr("no pixels"));
  EXPECT_THAT(refusal(decode_npy, npy_file("<f8", "(-1, 3)", "")), HasSubstr("shape"));
  EXPECT_THAT(refusal(decode_npy, npy_file("|u1", "(1, 1, 3)", "abc")), HasSubstr("3-D"));
  EXPECT_THAT(refusal(decode_npy, npy_file("|O", "(1, 1)", "12345678")), HasSubstr("type is 'O'"));
}

}  // namespace
}  // namespace fieldscope
