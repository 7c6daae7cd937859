// Finds the formulas and colour maps that a parameter file names but does not hold.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "core/files/import/fractint/blocks.h"

namespace fieldscope::fractint {

// They are in the file's own folder, or in a folder such as "formula" or "maps" within or beside that. Letter case does
// not matter. What it has read it keeps.
class Neighbours {
 public:
  using Path = std::filesystem::path;

  static constexpr size_t max_bytes_searched = 64 << 20;

  // Text from no file has an empty path, and no neighbours.
  explicit Neighbours(Path file) : file_(std::move(file)) {}

  struct Found {
    Path file;
    Block formula;
  };

  // Tries files called `likely_file` first, then the other .frm files, then the .par files.
  std::optional<Found> formula(const std::string& name, const std::string& likely_file);
  // Ignores the folders in `name`.
  std::optional<Path> file(const std::string& name, const std::string& usual_extension);

 private:
  const std::vector<Path>& files();
  const std::map<std::string, Block>& formulas_in(const Path& path);

  Path file_;
  std::optional<std::vector<Path>> files_;
  std::map<Path, std::map<std::string, Block>> formulas_;  // By their names in lower case.
  size_t bytes_read_ = 0;
};

}  // namespace fieldscope::fractint
