#include <array>
#include <csetjmp>
#include <cstdio>
#include <utility>

// These need <cstdio>, and this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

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

// Runs libjpeg's calls. It only warns of lost pixels, and makes them up, so those warnings become errors here.
class JpegReader {
 public:
  explicit JpegReader(std::string_view bytes) {
    state_.err = jpeg_std_error(&errors_);
    state_.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = hear;
    attempt([&](jpeg_decompress_struct& state) {
      jpeg_create_decompress(&state);
      jpeg_mem_src(&state, reinterpret_cast<const u8*>(bytes.data()), bytes.size());
      state.progress = &progress_;
    });
  }
  JpegReader(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&state_); }

  // libjpeg leaves by longjmp when it fails, so `calls` must own nothing.
  template <class Calls>
  void attempt(const Calls& calls) {
    if (setjmp(exit_) != 0) throw BadInput(failure_);  // NOLINT(*-setjmp-longjmp)
    calls(state_);
  }

  const jpeg_decompress_struct& state() const { return state_; }
  const std::string& warning() const { return warning_; }

 private:
  static JpegReader& of(j_common_ptr state) { return *static_cast<JpegReader*>(state->client_data); }

  [[noreturn]] void stop(const char* cause, const char* detail = "") {
    failure_.assign(cause).append(detail);
    std::longjmp(exit_, 1);  // NOLINT(*-setjmp-longjmp)
  }

  [[noreturn]] static void fail(j_common_ptr state) {
    if (of(state).has_run_out_) of(state).stop("the JPEG is truncated");
    std::array<char, JMSG_LENGTH_MAX> message{};
    state->err->format_message(state, message.data());
    of(state).stop("the JPEG is damaged or unsupported: ", message.data());
  }

  static void hear(j_common_ptr state, int level) {
    if (level >= 0) return;  // Only a trace.
    JpegReader& reader = of(state);
    const bool is_in_pixels = reader.state_.input_scan_number > 0;
    switch (state->err->msg_code) {
      case JWRN_NOT_SEQUENTIAL:  // Samsung's "Invalid SOS parameters".
      case JWRN_JFIF_MAJOR:
      case JWRN_ADOBE_XFORM: return;
      case JWRN_EXTRANEOUS_DATA:
        if (is_in_pixels) reader.warning_ = "The JPEG has stray bytes after its pixels: padding, or a sign of damage.";
        return;
      case JWRN_JPEG_EOF:
        // One Huffman scan warns again if it lacks any pixels. Otherwise there is no telling what has been cut.
        reader.has_run_out_ = true;
        if (!is_in_pixels || reader.state_.arith_code || jpeg_has_multiple_scans(&reader.state_)) fail(state);
        reader.warning_ = "The JPEG lacks its end marker, but has all its pixels.";
        return;
      default: fail(state);
    }
  }

  static void count_scans(j_common_ptr state) {
    if (of(state).state_.input_scan_number > most_scans) of(state).stop("the JPEG is damaged: it has too many scans");
  }

  jpeg_decompress_struct state_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{.progress_monitor = count_scans};
  std::jmp_buf exit_{};
  std::string failure_, warning_;
  bool has_run_out_ = false;
};

}  // namespace

std::vector<std::string> read_jpeg_comments(std::string_view bytes) {
  constexpr unsigned longest_part = 65533;  // A longer comment goes on in the next marker.
  JpegReader reader(bytes);
  try {
    reader.attempt([](jpeg_decompress_struct& state) {
      jpeg_save_markers(&state, JPEG_COM, longest_part);
      jpeg_read_header(&state, TRUE);
    });
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the comments before the damage are whole.
  }
  std::vector<std::string> comments;
  bool goes_on = false;
  for (jpeg_saved_marker_ptr marker = reader.state().marker_list; marker != nullptr; marker = marker->next) {
    if (!goes_on) comments.emplace_back();
    comments.back().append(reinterpret_cast<const char*>(marker->data), marker->data_length);
    goes_on = marker->data_length == longest_part;
  }
  if (goes_on && reader.state().input_scan_number == 0) comments.pop_back();  // Its end is lost.
  return comments;
}

Image decode_jpeg(std::string_view bytes) {
  JpegReader reader(bytes);
  reader.attempt([](jpeg_decompress_struct& state) { jpeg_read_header(&state, TRUE); });
  const Size stored{int(reader.state().image_width), int(reader.state().image_height)};
  const J_COLOR_SPACE space = reader.state().out_color_space;
  if (space == JCS_UNKNOWN) throw BadInput("the JPEG is damaged or unsupported: it is not grey, colour or CMYK");
  const ImageKind kind = space == JCS_GRAYSCALE ? ImageKind::grey : ImageKind::colour;
  validate_image_size(stored.width, stored.height, kind);

  const size_t channels = reader.state().num_components;
  const auto levels = std::make_unique_for_overwrite<u8[]>(stored.pixels() * channels);
  reader.attempt([&](jpeg_decompress_struct& state) {
    jpeg_start_decompress(&state);
    while (state.output_scanline < state.output_height) {
      u8* row = levels.get() + size_t(state.output_scanline) * stored.width * channels;
      jpeg_read_scanlines(&state, &row, 1);
    }
    jpeg_finish_decompress(&state);
  });

  const Orientation turn{stored, orientation_of(bytes)};
  Image image = image_from_levels(turn.size(), kind, 255, [&](size_t pixel, int channel) {
    const u8* at = levels.get() + turn.stored_pixel(pixel) * channels;
    return space == JCS_CMYK ? at[channel] * at[3] / 255 : at[channel];  // Inks are stored inverted.
  });
  image.warning = reader.warning();
  return image;
}

}  // namespace fieldscope
