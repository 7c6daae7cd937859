#include "core/io/png_text.h"

#include <fstream>
#include <span>

#include "core/io/png_reader.h"
#include "core/io/png_stream.h"

namespace fieldscope {
namespace {

// `step` is png_read_info, for the texts before the pixels, or png_read_end, for all.
std::map<std::string, std::string> texts_after(PngReader& reader, void (*step)(png_structp, png_infop)) {
  png_textp first = nullptr;
  int count = 0;
  reader.attempt([&](png_structp png, png_infop info) {
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);  // Or a damaged scene would pass for none.
    step(png, info);
    count = png_get_text(png, info, &first, nullptr);
  });
  std::map<std::string, std::string> texts;
  for (const png_text& text : std::span(first, count)) texts.emplace(text.key, text.text);
  return texts;
}

// Picture editors may move texts to the end.
void read_past_pixels(png_structp png, png_infop info) {
  png_start_read_image(png);
  png_read_end(png, info);
}

}  // namespace

std::string png_scene_chunk(std::string_view scene_text) {
  // Five zeros end the keyword, say "not compressed" twice, and leave the language and the translated keyword empty.
  return png_chunk("iTXt", std::string(png_scene_keyword).append(5, 0).append(scene_text));
}

std::map<std::string, std::string> read_png_texts(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  PngReader reader([&](char* out, size_t count) { return bool(file.read(out, std::streamsize(count))); });
  const auto texts = texts_after(reader, png_read_info);
  return texts.contains(png_scene_keyword) ? texts : texts_after(reader, read_past_pixels);
}

bool is_whole_png(const std::filesystem::path& path, Size size) {
  std::ifstream file(path, std::ios::binary);
  PngReader reader([&](char* out, size_t count) { return bool(file.read(out, std::streamsize(count))); });
  Size found;
  try {
    texts_after(reader, png_read_info);
    reader.attempt([&](png_structp png, png_infop info) {
      found = {int(png_get_image_width(png, info)), int(png_get_image_height(png, info))};
      if (found == size) read_past_pixels(png, info);
    });
  } catch (const BadInput&) {
    return false;
  }
  return found == size;
}

}  // namespace fieldscope
