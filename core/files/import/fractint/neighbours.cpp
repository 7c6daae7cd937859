#include "core/files/import/fractint/neighbours.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/open_file.h"

namespace fieldscope::fractint {
namespace {

namespace fs = std::filesystem;

std::string lower_name(const fs::path& path) { return lower_case(path.filename().string()); }

std::vector<fs::path> contents_of(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) paths.push_back(entry.path());
  std::ranges::sort(paths);
  return paths;
}

bool is_library_folder(const fs::path& path) {
  return std::ranges::count(split("formula formulas frm frms map maps", ' '), lower_name(path)) > 0;
}

bool is_file(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

}  // namespace

const std::vector<fs::path>& Neighbours::files() {
  if (files_) return *files_;
  files_.emplace();
  if (file_.empty()) return *files_;
  const fs::path folder = fs::absolute(file_).lexically_normal().parent_path();
  *files_ = contents_of(folder);
  for (const std::vector<fs::path>& near : {*files_, contents_of(folder.parent_path())}) {
    for (const fs::path& path : near) {
      if (is_library_folder(path)) std::ranges::copy(contents_of(path), std::back_inserter(*files_));
    }
  }
  return *files_;
}

const std::map<std::string, Block>& Neighbours::formulas_in(const Path& path) {
  const auto [known, is_new] = formulas_.try_emplace(path);
  if (!is_new || bytes_read_ > max_bytes_searched || !is_file(path)) return known->second;
  try {
    const std::string text = read_text_file(path);
    bytes_read_ += text.size();
    for (Block& block : blocks_of(without_byte_order_mark(text))) {
      const std::string name = lower_case(block.name);
      if (block.kind == Block::Kind::formula) known->second.try_emplace(name, std::move(block));
    }
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the formula may be in another file.
  }
  return known->second;
}

std::optional<Neighbours::Found> Neighbours::formula(const std::string& name, const std::string& likely_file) {
  const auto look_in = [&](const Path& path) -> std::optional<Found> {
    const auto& formulas = formulas_in(path);
    const auto found = formulas.find(lower_case(name));
    return found == formulas.end() ? std::nullopt : std::optional<Found>({path, found->second});
  };
  if (const auto likely = file(likely_file, ".frm")) {
    if (auto found = look_in(*likely)) return found;
  }
  for (const char* extension : {".frm", ".par"}) {
    for (const Path& path : files()) {
      if (!lower_name(path).ends_with(extension)) continue;
      if (auto found = look_in(path)) return found;
    }
  }
  return std::nullopt;
}

std::optional<fs::path> Neighbours::file(const std::string& name, const std::string& usual_extension) {
  std::string wanted = lower_case(name.substr(name.find_last_of("/\\:") + 1));
  if (wanted.find('.') == std::string::npos) wanted += usual_extension;
  const auto found =
      std::ranges::find_if(files(), [&](const Path& path) { return lower_name(path) == wanted && is_file(path); });
  return found == files().end() ? std::nullopt : std::optional(*found);
}

}  // namespace fieldscope::fractint
