#include "core/export/clip_check.h"

#include <zlib.h>

#include <format>
#include <fstream>

#include "core/base/error.h"

namespace fieldscope {
namespace {

// An MP4 box of 24 bytes, less its last eight: the checksum in hexadecimal.
constexpr std::string_view box_start(
    "\0\0\0\x18"
    "freefs-crc32",
    16);
constexpr size_t box_bytes = 24;

// For the next `count` bytes of `file`.
std::string box_for(std::istream& file, size_t count, const std::string& identity) {
  uLong sum = 0;
  const auto add = [&](const std::string& bytes) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  };
  add(identity);
  for (std::string block; count > 0 && file; count -= block.size()) {
    block.resize(std::min<size_t>(count, 1 << 20));
    file.read(block.data(), std::ssize(block));
    add(block);
  }
  return std::format("{}{:08x}", box_start, sum);
}

}  // namespace

void seal_clip(const std::filesystem::path& path, const std::string& identity) {
  std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
  const std::string box = box_for(file, std::filesystem::file_size(path), identity);
  if (!(file.seekp(0, std::ios::end) << box).flush()) throw MissingCapability("cannot write '" + path.string() + "'");
}

bool is_whole_clip(const Clip& clip, const Video& video, const std::string& identity) {
  std::ifstream file(clip.path, std::ios::binary);
  std::string box(box_bytes, 0);
  const std::streamoff length = file.seekg(-std::ssize(box), std::ios::end).tellg();
  if (!file.read(box.data(), std::ssize(box))) return false;
  if (!box.starts_with(box_start)) return decodes_whole(clip, video);
  return box == box_for(file.seekg(0), length, identity);
}

}  // namespace fieldscope
