#include "core/io/tiff_file.h"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>

#include "core/base/error.h"
#include "core/base/owned.h"
#include "core/base/platform.h"

namespace fieldscope {
namespace {

std::streambuf& tiff_bytes(thandle_t handle) { return *static_cast<std::streambuf*>(handle); }

// A file's buffer throws if the disk fails, and that must not pass through libtiff.
tmsize_t read_tiff_bytes(thandle_t handle, void* out, tmsize_t count) try {
  return tiff_bytes(handle).sgetn(static_cast<char*>(out), count);
} catch (const std::ios::failure&) {
  return -1;
}

tmsize_t write_tiff_bytes(thandle_t handle, void* data, tmsize_t count) {
  return tiff_bytes(handle).sputn(static_cast<const char*>(data), count);
}

// A file has one position for reading and writing.
toff_t seek_tiff_bytes(thandle_t handle, toff_t offset, int from) {
  const auto way = from == SEEK_SET ? std::ios::beg : from == SEEK_CUR ? std::ios::cur : std::ios::end;
  return toff_t(std::streamoff(tiff_bytes(handle).pubseekoff(std::streamoff(offset), way, std::ios::in)));
}

toff_t count_tiff_bytes(thandle_t handle) {
  const toff_t place = seek_tiff_bytes(handle, 0, SEEK_CUR), end = seek_tiff_bytes(handle, 0, SEEK_END);
  seek_tiff_bytes(handle, place, SEEK_SET);
  return end;
}

[[gnu::format(printf, 4, 0)]] int keep_tiff_failure(TIFF* /*file*/, void* kept, const char* /*module*/,
                                                    const char* format, va_list values) {
  std::array<char, 256> words{};
  std::vsnprintf(words.data(), words.size(), format, values);
  if (std::string& failure = *static_cast<std::string*>(kept); failure.empty()) failure = words.data();
  return 1;
}

}  // namespace

bool starts_like_a_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::array marks{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
  return std::ranges::any_of(marks, [&](std::string_view mark) { return bytes.starts_with(mark); });
}

TiffFile::TiffFile(std::streambuf& bytes, const char* mode) {
  const Owned<TIFFOpenOptions, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), tmsize_t(usable_memory_bytes() / 4));
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_tiff_failure, &failure_);
  // Warnings are about tags that hold no pixels.
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  handle_ = TIFFClientOpenExt(
      "the file", mode, &bytes, read_tiff_bytes, write_tiff_bytes, seek_tiff_bytes, [](thandle_t) { return 0; },
      count_tiff_bytes, nullptr, nullptr, options.get());
}

TiffFile::~TiffFile() {
  if (handle_ == nullptr) return;
  TIFFSetMode(handle_, 0);  // Read only, or an unfinished file would be given a directory.
  TIFFClose(handle_);
}

void TiffFile::require(bool has_worked) const {
  if (!has_worked) throw BadInput("the TIFF is damaged: " + (failure_.empty() ? "it is truncated" : failure_));
}

std::optional<std::string> read_tiff_scene(const std::filesystem::path& path) {
  std::ifstream bytes(path, std::ios::binary);
  const TiffFile file(*bytes.rdbuf(), "rm");
  file.require(file.get() != nullptr);
  const char* description = nullptr;
  if (TIFFGetField(file.get(), TIFFTAG_IMAGEDESCRIPTION, &description) == 0) return std::nullopt;
  if (!std::string_view(description).starts_with("# A Fieldscope scene")) return std::nullopt;
  return description;
}

}  // namespace fieldscope
