#include "core/files/file_formats.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/fractint/collection.h"
#include "core/files/lesson_file.h"
#include "core/files/open_file.h"
#include "core/files/scene_file.h"

namespace fieldscope {
namespace {

using Line = std::string_view;
using File = const TextFile&;

void read_toml(const TextFile& file, Opened& opened) {
  const std::filesystem::path folder = file.path.parent_path();
  TomlNode root = parse_toml(file.text);
  if (!is_lesson(root)) {
    opened.scene =
        is_fraktaler(root) ? import_fraktaler(root, opened.warnings) : scene_from_root(root, opened.warnings);
    return;
  }
  Lesson lesson = lesson_from_root(root, opened.warnings);
  std::map<std::string, SceneImage> images;  // Each is read once, however many steps show it.
  for (LessonStep& step : lesson.steps) {
    SceneImage& known = images[step.scene.image.file];
    if (known.pixels) step.scene.image = {known.file, known.pixels, step.scene.image.interpolation};
    load_scene_image(step.scene, folder, opened.warnings);
    known = step.scene.image;
  }
  if (!file.path.empty()) lesson.file = std::filesystem::absolute(file.path);
  lesson.stamp = stamp_of(lesson.file);
  opened.scene = lesson.steps.front().scene;
  opened.lesson = std::make_shared<Lesson>(std::move(lesson));
}

void read_fractint(const TextFile& file, Opened& opened) {
  const auto entries = std::make_shared<fractint::Collection>(file.text, file.path);
  if (file.entry.empty() && entries->size() > 1) {
    opened.entries = entries;
  } else {
    opened.scene = entries->scene(file.entry.empty() ? 0 : entries->find(file.entry), file.picture, opened.warnings);
  }
}

char first_mark(Line line) {
  const size_t mark = line.find_first_of("=:[");
  return mark == Line::npos ? '\0' : line[mark];
}

// Where a line would suit two, the earlier one has it.
constexpr auto formats = std::to_array<FileFormat>({
    {".xpf", FileKind::location, [](Line line) { return line.starts_with('('); },
     [](File file, Opened& to) { to.scene = import_xaos(file.text, file.picture, to.warnings); }},
    {".gpl", FileKind::palette, [](Line line) { return line.starts_with("gimp palette"); },
     [](File file, Opened& to) { to.gradients = {{file.path.stem().string(), import_gimp_palette(file.text)}}; }},
    {".ugr", FileKind::palette, [](Line line) { return line.find("gradient:") != Line::npos; },
     [](File file, Opened& to) { to.gradients = import_ultra_fractal(file.text, to.warnings); }},
    {".map", FileKind::palette, [](Line line) { return line.find_first_of("0123456789") == 0; },
     [](File file, Opened& to) {
       to.gradients = {{file.path.stem().string(), import_fractint_map(file.text, to.warnings)}};
     }},
    {".kfr", FileKind::location, [](Line line) { return first_mark(line) == ':'; },
     [](File file, Opened& to) { to.scene = import_kalles(file.text, to.warnings); }},
    {".toml", FileKind::location, [](Line line) { return first_mark(line) != '\0'; }, read_toml},
    {".par", FileKind::location, [](Line) { return false; }, read_fractint},
    {".frm", FileKind::location, [](Line) { return false; }, read_fractint},
});

}  // namespace

std::span<const FileFormat> file_formats() { return formats; }

const FileFormat* format_of_name(const std::filesystem::path& path) {
  const auto* found = std::ranges::find(formats, lower_case(path.extension().string()), &FileFormat::extension);
  return found == formats.end() ? nullptr : found;
}

// By the first line that tells. Names do not always: clipboards have none, and mail programs add ".txt".
const FileFormat* format_of_contents(std::string_view text) {
  // These come within whole messages, so no one line tells.
  if (fractint::is_fractint(text)) return format_of_name("entries.par");
  for (const Line written : lines_of(text)) {
    const std::string line = lower_case(written.substr(0, 200));
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
    for (const FileFormat& format : formats) {
      if (format.is_told_by(line)) return &format;
    }
  }
  return nullptr;
}

std::string extensions_of(FileKind kind) {
  std::vector<std::string_view> extensions;
  for (const FileFormat& format : formats) {
    if (format.kind == kind) extensions.push_back(format.extension);
  }
  std::ranges::sort(extensions);
  return listed(extensions);
}

}  // namespace fieldscope
