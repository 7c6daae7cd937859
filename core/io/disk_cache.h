// Keeps results on disk. Whatever goes wrong with it, the only harm is that one is worked out again.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fieldscope {

class DiskCache {
 public:
  // Past either, the least recently used go.
  static constexpr size_t most_files = 500, most_bytes = size_t{2} << 30;

  explicit DiskCache(std::filesystem::path folder) : folder_(std::move(folder)) {}
  // The user's own, for one kind of result.
  static DiskCache of_user(const char* kind);

  // `key` is all that the result depends on.
  std::optional<std::string> find(const std::string& key) const;
  // The result is `parts` end to end.
  void keep(const std::string& key, const std::vector<std::string_view>& parts) const;

 private:
  std::filesystem::path file_for(const std::string& key) const;
  void drop_least_used() const;

  std::filesystem::path folder_;
};

}  // namespace fieldscope
