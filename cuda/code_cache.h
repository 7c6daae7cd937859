// Keeps compiled formulas on disk. Whatever goes wrong with it, the only harm is that a formula is compiled again.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace fieldscope {

class CodeCache {
 public:
  static constexpr size_t most_files = 500;

  CodeCache();  // The user's own.
  explicit CodeCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // `key` is all that the code depends on.
  std::optional<std::string> find(const std::string& key) const;
  void keep(const std::string& key, const std::string& code) const;

 private:
  std::filesystem::path file_for(const std::string& key) const;
  void drop_least_used() const;

  std::filesystem::path folder_;
};

}  // namespace fieldscope
