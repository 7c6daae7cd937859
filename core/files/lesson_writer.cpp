#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/files/lesson_file.h"
#include "core/files/open_file.h"
#include "core/files/scene_file.h"

namespace fieldscope {
namespace {

using Kind = TomlNode::Kind;

TomlNode string(const std::string& text) { return TomlNode(Kind::string, text); }
TomlNode word(const std::string& text) { return TomlNode(Kind::word, text); }

bool are_alike(const TomlNode& one, const TomlNode& other) {
  if (one.kind() != other.kind() || one.key() != other.key()) return false;
  if (one.kind() == Kind::string || one.kind() == Kind::word) return one.text() == other.text();
  return std::ranges::equal(one.children(), other.children(), are_alike);
}

TomlNode changes(const TomlNode& table, const TomlNode& before);

// A layer that is of another kind than the one in its place is written whole.
TomlNode changed_layers(const TomlNode& layers, const TomlNode& before) {
  TomlNode list(Kind::list);
  for (const TomlNode& layer : layers.children()) {
    const size_t place = list.children().size();
    const bool has_match = place < before.children().size() &&
                           are_alike(layer.children().front(), before.children()[place].children().front());
    list.add("", has_match ? changes(layer, before.children()[place]) : layer);
  }
  return list;
}

TomlNode changes(const TomlNode& table, const TomlNode& before) {
  TomlNode changed;
  for (const TomlNode& child : table.children()) {
    const auto old = std::ranges::find(before.children(), child.key(), &TomlNode::key);
    const bool is_comparable = old != before.children().end() && old->kind() == child.kind();
    if (is_comparable && are_alike(child, *old)) continue;
    const bool is_table = is_comparable && child.kind() == Kind::table;
    const bool is_layers = is_comparable && child.key() == "layer";
    changed.add(child.key(), is_table ? changes(child, *old) : is_layers ? changed_layers(child, *old) : child);
  }
  return changed;
}

// Nothing if no keys laid over `before` give the scene, as when a parameter has gone.
std::optional<TomlNode> keys_from(const Scene& before, const Scene& scene) {
  TomlNode keys = changes(scene_table(scene), scene_table(before));
  try {
    TomlNode read_back = parse_toml(format_toml(keys));
    if (read_scene(read_back, before) == scene) return keys;
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the step is then written whole.
  }
  return std::nullopt;
}

void add_prose(TomlNode& table, const char* key, const std::string& text) {
  if (!text.empty()) table.add(key, string(replaced(text, "\n", "\n\n")));
}

TomlNode own_keys(const LessonStep& step) {
  TomlNode table;
  table.add("title", string(step.title));
  add_prose(table, "caption", step.caption);
  TomlNode sliders(Kind::list);
  for (const LessonSlider& slider : step.sliders) sliders.add("", string(slider.name));
  if (!step.sliders.empty()) table.add("sliders", sliders);
  if (step.inset) table.add("inset", word("true"));
  if (step.orbit) table.add("orbit", string(step.orbit->text()));
  if (step.stepped_limit) table.add("stepped", word(std::to_string(*step.stepped_limit)));
  if (step.launches) table.add("launches", word("true"));
  if (step.budget_ms) table.add("budget", word(std::format("{}", *step.budget_ms)));
  return table;
}

}  // namespace

std::string lesson_to_toml(const Lesson& lesson, const std::filesystem::path& folder) {
  TomlNode steps(Kind::list);
  std::optional<Scene> before;
  for (const LessonStep& step : lesson.steps) {
    Scene scene = with_image_named_from(folder, step.scene);
    scene.image.pixels = nullptr;
    TomlNode table = own_keys(step);
    if (lesson.cover > 0 && lesson.cover == steps.children().size()) table.add("cover", word("true"));
    const std::optional<TomlNode> changed = before ? keys_from(*before, scene) : std::nullopt;
    if (before && !changed) table.add("fresh", word("true"));
    const TomlNode keys = changed ? *changed : scene_table(scene);
    for (const TomlNode& key : keys.children()) table.add(key.key(), key);
    steps.add("", std::move(table));
    before = std::move(scene);
  }
  TomlNode root;
  add_prose(root, "title", lesson.title);
  add_prose(root, "summary", lesson.summary);
  root.add("step", std::move(steps));
  return std::format("# A Fieldscope lesson\nversion = {}\n{}", scene_format_version, format_toml(root));
}

}  // namespace fieldscope
