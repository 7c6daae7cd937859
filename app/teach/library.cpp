#include "app/teach/library.h"

#include <cctype>
#include <filesystem>

#include "core/base/embedded_file.h"
#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/open_file.h"

namespace fieldscope {

// Defined by cmake/embed.cmake.
std::span<const EmbeddedFile> embedded_gallery();
std::span<const EmbeddedFile> embedded_lessons();

namespace {

namespace fs = std::filesystem;

std::string without_number(const std::string& name) { return name.substr(name.find('-') + 1); }

Opened open_asset(const EmbeddedFile& file) {
  return at_place(file.name, [&] {
    Opened opened = open_text(file.bytes, {1, 1});
    if (!opened.warnings.empty()) throw BadInput(opened.warnings.front());
    return opened;
  });
}

GalleryScene read_gallery_scene(const EmbeddedFile& file) {
  GalleryScene entry{.group = without_number(fs::path(file.name).parent_path().string()),
                     .scene = open_asset(file).scene.value()};
  for (char& letter : entry.group) letter = letter == '-' ? ' ' : static_cast<char>(std::toupper(letter));
  for (const std::string_view line : lines_of(file.bytes)) {
    if (!line.starts_with('#')) break;
    std::string& text = entry.title.empty() ? entry.title : entry.description;
    text.append(text.empty() ? "" : " ").append(trimmed(line.substr(1)));
  }
  return entry;
}

BuiltInLesson read_built_in_lesson(const EmbeddedFile& file) {
  return {without_number(fs::path(file.name).stem().string()), open_asset(file).lesson};
}

template <class Entry>
std::vector<Entry> read_all(std::span<const EmbeddedFile> files, Entry (*read)(const EmbeddedFile&)) {
  std::vector<Entry> entries;
  for (const EmbeddedFile& file : files) entries.push_back(read(file));
  return entries;
}

}  // namespace

std::span<const GalleryScene> gallery_scenes() {
  static const std::vector<GalleryScene> all = read_all(embedded_gallery(), read_gallery_scene);
  return all;
}

std::span<const BuiltInLesson> built_in_lessons() {
  static const std::vector<BuiltInLesson> all = read_all(embedded_lessons(), read_built_in_lesson);
  return all;
}

const BuiltInLesson& find_lesson(std::string_view name) {
  for (const BuiltInLesson& built_in : built_in_lessons()) {
    if (built_in.name == lower_case(trimmed(name))) return built_in;
  }
  throw BadInput("there is no built-in lesson " + quoted_excerpt(name) + "; choose from " +
                 listed(built_in_lessons(), &BuiltInLesson::name) + ", or give a file as FILE");
}

}  // namespace fieldscope
