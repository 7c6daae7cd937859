#include "core/image/read_image.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/image/make_image.h"
#include "core/io/foreign_formats.h"
#include "core/io/tiff_file.h"

namespace fieldscope {
namespace {

struct Format {
  std::string_view magic;
  Image (*decode)(std::string_view);
};

constexpr std::array formats{Format{"\x89PNG", decode_png}, Format{"\xFF\xD8\xFF", decode_jpeg},
                             Format{"\x93NUMPY", decode_npy}};
constexpr Format tiff_format{"", decode_tiff};

const Format* find_format(std::string_view bytes) {
  if (starts_like_a_tiff(bytes)) return &tiff_format;
  const auto* found = std::ranges::find_if(formats, [&](const Format& one) { return bytes.starts_with(one.magic); });
  return found == formats.end() ? nullptr : found;
}

Image read_and_decode(const std::filesystem::path& path) {
  std::error_code error;
  const auto length = std::filesystem::file_size(path, error);
  if (error) throw BadInput(error.message());
  if (length == 0) throw BadInput("the file is empty");
  std::ifstream file(path, std::ios::binary);
  const auto read_start = [&](size_t count) {
    std::string bytes(count, '\0');
    if (!file.seekg(0).read(bytes.data(), std::ssize(bytes))) throw BadInput(std::strerror(errno));
    return bytes;
  };
  const std::string start = read_start(std::min<size_t>(length, telling_bytes));
  const Format* format = find_format(start);
  if (format == nullptr) {
    refuse_if_foreign(start, path);
    throw BadInput("it is not a PNG, JPEG, TIFF or NumPy .npy file");
  }
  if (length > usable_memory_bytes() / 2) throw BadInput("the file is larger than memory can hold");
  return format->decode(read_start(length));
}

}  // namespace

bool starts_like_an_image(std::string_view bytes) { return find_format(bytes) != nullptr; }

std::shared_ptr<const Image> read_image(const std::filesystem::path& path) {
  const std::string failure = "cannot open the image '" + path.string() + "': ";
  try {
    return std::make_shared<const Image>(read_and_decode(path));
  } catch (const BadInput& error) {
    throw BadInput(failure + error.what());
  } catch (const std::bad_alloc&) {
    throw BadInput(failure + "there is not enough memory for it");
  }
}

std::shared_ptr<const Image> read_image_or_stand_in(const std::filesystem::path& path) {
  try {
    return read_image(path);
  } catch (const BadInput& error) {
    Image blank = image_from_values({1, 1}, {not_a_number<double>()});
    blank.warning = error.what();
    blank.is_stand_in = true;
    return std::make_shared<const Image>(std::move(blank));
  }
}

bool is_missing(const SceneImage& image) { return image.pixels && image.pixels->is_stand_in; }

void require_found(const SceneImage& image, std::string_view advice) {
  if (is_missing(image)) throw BadInput(image.pixels->warning + ". " + std::string(advice));
}

}  // namespace fieldscope
