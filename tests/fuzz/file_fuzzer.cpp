// libFuzzer's entry point for every kind of file. As in the program, the contents choose the reader.
#include <unistd.h>
#include <zlib.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "bench/locations.h"
#include "core/files/import/fractint/collection.h"
#include "core/files/open_file.h"
#include "core/files/scene_file.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

// Or nearly every changed PNG would be refused for its checksum alone.
void mend_png_checksums(std::string& bytes) {
  for (size_t at = 8; at + 12 <= bytes.size();) {
    size_t length = 0;
    for (size_t index = 0; index < 4; ++index) length = length << 8 | u8(bytes[at + index]);
    if (at + length + 12 > bytes.size()) return;
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(&bytes[at + 4]), length + 4);
    at += length + 8;
    for (int shift = 24; shift >= 0; shift -= 8) bytes[at++] = char(sum >> shift);
  }
}

// Whatever opens can be saved, and then opens as the same scene.
void check_saving(const Scene& scene) {
  const std::string text = scene_to_toml(scene);
  try {
    if (scene_to_toml(open_text(text, {4, 3}).scene.value()) == text) return;
    std::fprintf(stderr, "this opens as another scene:\n%s", text.c_str());
  } catch (const BadInput& error) {
    std::fprintf(stderr, "this does not open: %s\n%s", error.what(), text.c_str());
  }
  std::abort();
}

void open_as_file(const std::string& bytes) {
  const fs::path path = fs::temp_directory_path() / ("fieldscope-fuzz-" + std::to_string(getpid()));
  std::ofstream(path, std::ios::binary) << bytes;
  const std::unique_ptr<const char, decltype(&unlink)> remover(path.c_str(), unlink);
  const Opened opened = open_file(path, {4, 3});
  if (opened.scene && !opened.is_bare_image) check_saving(*opened.scene);
}

// Blind changes would seldom keep a marker's length right.
void open_as_jpeg_comment(const std::string& bytes) {
  const size_t length = bytes.size() + 2;
  if (length <= 0xFFFF) open_as_file(std::string("\xFF\xD8\xFF\xFE") + char(length >> 8) + char(length) + bytes);
}

// Little of what the fuzzer makes would be told for Fractint's, and a file's later entries wait until they are chosen.
void open_as_fractint(const std::string& bytes) {
  fractint::Collection entries(bytes, {});
  Warnings unheeded;
  check_saving(entries.scene(entries.size() - 1, {4, 3}, unheeded));
}

void open_as_locations(const std::string& bytes) { read_locations(bytes); }

}  // namespace
}  // namespace fieldscope

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {
  using namespace fieldscope;
  std::string bytes(reinterpret_cast<const char*>(data), size);
  if (bytes.starts_with("\x89PNG")) mend_png_checksums(bytes);
  for (const auto read : {open_as_file, open_as_jpeg_comment, open_as_fractint, open_as_locations}) {
    try {
      read(bytes);
    } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the one right way to fail.
    }
  }
  return 0;
}
