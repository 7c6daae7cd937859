// A file holds a checksum of the rest, the key, a zero byte and the result.
#include "core/io/disk_cache.h"

#include <zlib.h>

#include <algorithm>
#include <format>
#include <fstream>

#include "core/base/platform.h"
#include "core/io/output_file.h"

namespace fieldscope {
namespace {

constexpr size_t checksum_digits = 8;

std::string cache_header(const std::string& key, const std::vector<std::string_view>& parts) {
  uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(key.c_str()), key.size() + 1);
  for (const std::string_view part : parts) {
    if (!part.empty()) sum = crc32_z(sum, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return std::format("{:08x}", sum) + key + '\0';
}

}  // namespace

DiskCache DiskCache::of_user(const char* kind) { return DiskCache(user_cache_folder() / "fieldscope" / kind); }

std::filesystem::path DiskCache::file_for(const std::string& key) const {
  return folder_ / std::format("{:016x}.kept", std::hash<std::string>()(key));
}

std::optional<std::string> DiskCache::find(const std::string& key) const {
  const std::filesystem::path path = file_for(key);
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  std::string header(checksum_digits + key.size() + 1, '\0');
  if (problem || size < header.size() || size > most_bytes) return std::nullopt;
  std::string result(size - header.size(), '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(header.data(), std::ssize(header)).read(result.data(), std::ssize(result));
  if (!file || header != cache_header(key, {result})) return std::nullopt;
  std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), problem);
  return result;
}

void DiskCache::keep(const std::string& key, const std::vector<std::string_view>& parts) const {
  try {
    std::filesystem::create_directories(folder_);
    OutputFile(file_for(key)).stream([&](const ByteSink& append) {
      append(cache_header(key, parts));
      std::ranges::for_each(parts, append);
    });
    drop_least_used();
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): a cache is optional.
  }
}

void DiskCache::drop_least_used() const {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    if (entry.path().extension() == ".kept") files.emplace_back(entry.last_write_time(), entry.path());
  }
  std::ranges::sort(files, std::greater());
  std::uintmax_t bytes = 0;
  for (size_t at = 0; at < files.size(); ++at) {
    bytes += std::filesystem::file_size(files[at].second);
    if (at >= most_files || bytes > most_bytes) std::filesystem::remove(files[at].second);
  }
}

}  // namespace fieldscope
