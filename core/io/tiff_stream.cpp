#include "core/io/tiff_stream.h"

#include <tiffio.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/io/srgb_profile.h"

namespace fieldscope {
namespace {

constexpr size_t strip_pixels = 1 << 16, strips_at_once = 64;

std::vector<u8> deflated_strip(std::span<const u8> bytes) {
  uLongf length = compressBound(uLong(bytes.size()));
  std::vector<u8> strip(length);
  if (compress2(strip.data(), &length, bytes.data(), uLong(bytes.size()), Z_BEST_SPEED) != Z_OK) throw std::bad_alloc();
  strip.resize(length);
  return strip;
}

}  // namespace

bool needs_big_tiff(Size size, bool has_alpha, int depth) {
  constexpr u64 most_pixel_bytes = 4'200'000'000;  // The rest is for the scene, the tags and Deflate's overhead.
  return size.pixels() * (has_alpha ? 4 : 3) * (depth / 8) > most_pixel_bytes;
}

TiffStream::TiffStream(const std::filesystem::path& path, Size size, const std::string& scene_text, bool has_alpha,
                       const PrintSettings& print)
    : bytes_(path, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary),
      file_(*bytes_.rdbuf(), needs_big_tiff(size, has_alpha, print.depth) ? "w8" : "w"),
      width_(size.width),
      channels_(has_alpha ? 4 : 3),
      rows_left_(size.height) {
  check(file_.get() != nullptr);
  const auto set = [&](u32 tag, auto... values) { check(TIFFSetField(file_.get(), tag, values...) != 0); };
  const size_t strip_rows = divide_up(strip_pixels, width_);
  strip_bytes_ = strip_rows * width_ * channels_ * (print.depth / 8);
  set(TIFFTAG_IMAGEWIDTH, u32(size.width));
  set(TIFFTAG_IMAGELENGTH, u32(size.height));
  set(TIFFTAG_BITSPERSAMPLE, print.depth);
  set(TIFFTAG_SAMPLESPERPIXEL, int(channels_));
  set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  set(TIFFTAG_ROWSPERSTRIP, u32(strip_rows));
  set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  for (const u32 tag : {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION})
    set(tag, print.dpi.value_or(PrintSettings::usual_dpi));
  set(TIFFTAG_SOFTWARE, "Fieldscope");
  set(TIFFTAG_IMAGEDESCRIPTION, scene_text.c_str());
  const std::string profile = srgb_profile();
  set(TIFFTAG_ICCPROFILE, u32(profile.size()), profile.data());
  const u16 not_premultiplied = EXTRASAMPLE_UNASSALPHA;
  if (has_alpha) set(TIFFTAG_EXTRASAMPLES, 1, &not_premultiplied);
}

void TiffStream::check(bool has_worked) const {
  if (has_worked) return;
  throw MissingCapability(std::string("cannot write the TIFF: ") + std::strerror(errno) +
                          (file_.failure().empty() ? "" : " (" + file_.failure() + ")"));
}

// Each level is stored as its difference from the one to its left, in the host's byte order.
template <class Pixel>
void TiffStream::add_rows(std::span<const Pixel> pixels) {
  using Level = decltype(Pixel::a);
  const size_t pixel_bytes = channels_ * sizeof(Level);
  for (size_t first = 0; first < pixels.size(); first += width_) {
    pending_.resize(pending_.size() + width_ * pixel_bytes);
    u8* out = pending_.data() + pending_.size() - width_ * pixel_bytes;
    Pixel left{};
    for (const Pixel& pixel : pixels.subspan(first, width_)) {
      const Pixel change{Level(pixel.r - left.r), Level(pixel.g - left.g), Level(pixel.b - left.b),
                         Level(pixel.a - left.a)};
      channels_ == 4 ? std::memcpy(out, &change, sizeof change) : std::memcpy(out, &change, 3 * sizeof(Level));
      out += pixel_bytes;
      left = pixel;
    }
    if (--rows_left_ == 0 || pending_.size() == strips_at_once * strip_bytes_) write_pending();
  }
  if (rows_left_ == 0) check(TIFFWriteDirectory(file_.get()) != 0 && bytes_.flush().good());
}
template void TiffStream::add_rows(std::span<const Rgba>);
template void TiffStream::add_rows(std::span<const DeepRgba>);

void TiffStream::write_pending() {
  std::vector<std::vector<u8>> strips(divide_up(pending_.size(), strip_bytes_));
  share_out(int(strips.size()), int(strips.size()), [&] {
    return [&](int number) {
      const size_t first = number * strip_bytes_;
      strips[number] =
          deflated_strip(std::span(pending_).subspan(first, std::min(strip_bytes_, pending_.size() - first)));
    };
  });
  for (std::vector<u8>& strip : strips)
    check(TIFFWriteRawStrip(file_.get(), strips_written_++, strip.data(), std::ssize(strip)) >= 0);
  pending_.clear();
}

}  // namespace fieldscope
