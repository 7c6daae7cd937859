#include "core/files/png_text.h"

#include <png.h>

#include <csetjmp>
#include <fstream>
#include <span>

#include "core/base/error.h"
#include "core/io/png_stream.h"

namespace fieldscope {
namespace {

class TextReader {
 public:
  explicit TextReader(const std::filesystem::path& path)
      : file_(path, std::ios::binary),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, read_bytes);
    png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);  // Or a damaged scene would pass for none.
  }
  TextReader(const TextReader&) = delete;
  ~TextReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // `step` is png_read_info, for the texts before the pixels, or png_read_end, for all.
  std::map<std::string, std::string> texts_after(void (*step)(png_structp, png_infop)) {
    if (!try_step(step)) throw BadInput("the PNG is damaged: " + cause_);
    png_textp first = nullptr;
    const int count = png_get_text(png_, info_, &first, nullptr);
    std::map<std::string, std::string> texts;
    for (const png_text& text : std::span(first, count)) texts.emplace(text.key, text.text);
    return texts;
  }

 private:
  bool try_step(void (*step)(png_structp, png_infop)) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;  // NOLINT(modernize-avoid-setjmp-longjmp): libpng's way.
    step(png_, info_);
    return true;
  }

  static void fail(png_structp png, const char* cause) {
    static_cast<TextReader*>(png_get_error_ptr(png))->cause_ = cause;
    png_longjmp(png, 1);
  }

  static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    std::ifstream& file = static_cast<TextReader*>(png_get_io_ptr(png))->file_;
    if (!file.read(reinterpret_cast<char*>(bytes), std::streamsize(count))) png_error(png, "it ends too soon");
  }

  std::ifstream file_;
  std::string cause_;
  png_structp png_;
  png_infop info_;
};

// Picture editors may move texts to the end.
void read_past_pixels(png_structp png, png_infop info) {
  png_start_read_image(png);
  png_read_end(png, info);
}

}  // namespace

std::string png_scene_chunk(std::string_view scene_text) {
  // Five zeros end the keyword, say "not compressed" twice, and leave the language and the translated keyword empty.
  return png_chunk("iTXt", png_scene_keyword + std::string(5, 0) + std::string(scene_text));
}

std::map<std::string, std::string> read_png_texts(const std::filesystem::path& path) {
  TextReader reader(path);
  const auto texts = reader.texts_after(png_read_info);
  return texts.contains(png_scene_keyword) ? texts : reader.texts_after(read_past_pixels);
}

}  // namespace fieldscope
