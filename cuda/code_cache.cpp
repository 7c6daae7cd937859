// A file holds a checksum of the rest, the key, a zero byte and the code.
#include "cuda/code_cache.h"

#include <zlib.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <sstream>
#include <vector>

#include "core/base/platform.h"
#include "core/io/output_file.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

constexpr size_t checksum_digits = 8;

std::string checksum_of(std::string_view bytes) {
  return std::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace

CodeCache::CodeCache() : CodeCache(user_cache_folder() / "fieldscope" / "kernels") {}

fs::path CodeCache::file_for(const std::string& key) const {
  return folder_ / std::format("{:016x}.kernel", std::hash<std::string>()(key));
}

std::optional<std::string> CodeCache::find(const std::string& key) const {
  std::ostringstream stream;
  stream << std::ifstream(file_for(key), std::ios::binary).rdbuf();
  const std::string_view bytes = stream.view();
  if (bytes.size() <= checksum_digits + key.size()) return std::nullopt;
  const std::string_view rest = bytes.substr(checksum_digits);
  if (!bytes.starts_with(checksum_of(rest)) || !rest.starts_with(key + '\0')) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(file_for(key), fs::file_time_type::clock::now(), ignored);
  return std::string(rest.substr(key.size() + 1));
}

void CodeCache::keep(const std::string& key, const std::string& code) const {
  try {
    fs::create_directories(folder_);
    const std::string rest = key + '\0' + code;
    OutputFile(file_for(key)).write({checksum_of(rest), rest});
    drop_least_used();
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): a cache is optional.
  }
}

void CodeCache::drop_least_used() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (entry.path().extension() == ".kernel") files.emplace_back(entry.last_write_time(), entry.path());
  }
  std::ranges::sort(files, std::greater());
  for (size_t at = most_files; at < files.size(); ++at) fs::remove(files[at].second);
}

}  // namespace fieldscope
