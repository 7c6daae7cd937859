#include "app/common/named_files.h"

#include <algorithm>

#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/files/open_file.h"

namespace fieldscope {

namespace fs = std::filesystem;

NamedFiles::NamedFiles(const char* folder, const char* usual_name)
    : folder_(user_data_folder() / "fieldscope" / folder), usual_name_(usual_name) {}

std::vector<fs::path> NamedFiles::list() const {
  std::vector<fs::path> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    if (format_of_name(entry.path()) != nullptr && !is_draft(entry.path())) paths.push_back(entry.path());
  }
  std::ranges::sort(paths, {}, [](const fs::path& path) { return lower_case(path.stem().string()); });
  return paths;
}

fs::path write_new_file(const fs::path& folder, const std::string& stem, const std::string& extension,
                        const std::string& text) {
  fs::path path = folder / (stem + extension);
  std::error_code unusable;  // OutputFile gives the reason.
  for (int number = 2; fs::exists(path, unusable); ++number) {
    path.replace_filename(stem + " " + std::to_string(number) += extension);
  }
  fs::create_directories(folder, unusable);
  OutputFile(path).write({text});
  return path;
}

fs::path NamedFiles::add(const std::string& name, const std::string& text) const {
  const std::string stem = as_file_name(trimmed(name));
  return write_new_file(folder_, stem.empty() ? usual_name_ : stem, ".toml", text);
}

void NamedFiles::remove(const Path& path) {
  Removed removed{path, read_text_file(path)};
  fs::remove(path);
  removed_ = std::move(removed);
}

std::optional<std::string> NamedFiles::removed() const {
  return removed_ ? std::optional(removed_->path.stem().string()) : std::nullopt;
}

void NamedFiles::restore() {
  write_new_file(folder_, removed_->path.stem().string(), removed_->path.extension().string(), removed_->text);
  removed_.reset();
}

}  // namespace fieldscope
