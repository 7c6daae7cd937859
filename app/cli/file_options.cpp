#include "app/cli/file_options.h"

#include <algorithm>
#include <iostream>

#include "app/common/scene_formulas.h"
#include "core/base/text.h"
#include "core/files/import/fractint/collection.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

void report(const std::filesystem::path& path, const Warnings& found, Warnings& kept) {
  for (const std::string& warning : found) {
    kept.push_back(path.filename().string() + ": " + warning);
    std::cerr << "fieldscope: warning: " << kept.back() << '\n';
  }
}

std::vector<GradientStop> first_gradient(Opened& opened) {
  if (opened.gradients.size() > 1) {
    opened.warnings.push_back("it has " + std::to_string(opened.gradients.size()) + " gradients, and the first, " +
                              quoted_excerpt(opened.gradients[0].name) + ", is used; choose with --palette FILE:NAME");
  }
  return opened.gradients[0].stops;
}

std::vector<GradientStop> named_gradient(const Opened& opened, const std::string& name) {
  for (const NamedGradient& gradient : opened.gradients) {
    if (lower_case(gradient.name) == lower_case(trimmed(name))) return gradient.stops;
  }
  throw BadInput("there is no gradient " + quoted_excerpt(name) + "; choose from " +
                 listed(opened.gradients, &NamedGradient::name));
}

Scene first_entry(const std::string& path, Size picture, Opened& opened) {
  fractint::Collection& entries = *opened.entries;
  const std::string choice = "it has " + std::to_string(entries.size()) + " entries; choose one with FILE:NAME";
  try {
    const Scene scene = entries.scene(0, picture, opened.warnings);
    opened.warnings.push_back("the first entry, " + quoted_excerpt(entries.name(0)) + ", is used, but " + choice);
    return scene;
  } catch (const BadInput& error) {
    throw BadInput("cannot open '" + path + "': " + error.what() + " (" + choice + ")");
  }
}

// The list says what is wrong with an entry.
Scene scene_behind_list(fractint::Collection& entries, Size picture) {
  try {
    Warnings unheeded;
    return entries.scene(0, picture, unheeded);
  } catch (const BadInput&) {
    return presets().front().scene;
  }
}

}  // namespace

Opened read_scene_argument(const std::string& path, Size picture, bool lists_entries, Warnings& warnings) {
  Opened opened = open_file(path, picture);
  if (opened.entries) {
    opened.scene = lists_entries ? scene_behind_list(*opened.entries, picture) : first_entry(path, picture, opened);
  }
  Scene scene = opened.scene.value_or(presets().front().scene);
  if (!opened.scene) use_gradient(scene, first_gradient(opened));
  std::erase_if(scene.layers, [](const Layer& layer) { return formula_of(layer).empty(); });  // Never typed.
  report(path, opened.warnings, warnings);
  opened.scene = scene;
  return opened;
}

std::string palette_file_in(const std::string& text) {
  std::error_code missing;
  return std::filesystem::exists(text, missing) ? text : text.substr(0, text.rfind(':'));
}

std::vector<GradientStop> read_palette_argument(const std::string& text, Warnings& warnings) {
  const std::string path = palette_file_in(text);
  Opened opened = open_file(path, {1, 1});
  if (opened.gradients.empty())
    throw BadInput("'" + path + "' is not a palette file (" + extensions_of(FileKind::palette) + ")");
  auto gradient = path == text ? first_gradient(opened) : named_gradient(opened, text.substr(path.size() + 1));
  report(path, opened.warnings, warnings);
  return gradient;
}

}  // namespace fieldscope
