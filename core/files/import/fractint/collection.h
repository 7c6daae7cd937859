// A Fractint parameter file (.par) or formula file (.frm), whose entries are translated one at a time.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/files/import/fractint/neighbours.h"
#include "core/files/import/fractint/settings.h"
#include "core/files/import/fractint/syntax.h"
#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope::fractint {

class Collection {
 public:
  static constexpr size_t max_entries = 100'000;

  // `path` is empty for text that came from no file. Throws BadInput if there is no entry.
  Collection(std::string_view text, const std::filesystem::path& path);

  size_t size() const { return entries_.size(); }
  const std::string& name(size_t entry) const { return blocks_[entries_[entry]].name; }
  // Ignores letter case. Throws BadInput that lists some names.
  size_t find(std::string_view name) const;

  // `picture` is the size at which it will be shown. Throws BadInput with the entry, the line and the cause.
  Scene scene(size_t entry, Size picture, Warnings& warnings);

 private:
  Code formula_for(const Settings& settings);
  std::vector<GradientStop> colours_for(const Settings& settings, Warnings& warnings);

  std::vector<Block> blocks_;
  std::vector<size_t> entries_;
  Neighbours neighbours_;
};

}  // namespace fieldscope::fractint
