#include "core/files/lesson_file.h"

#include <algorithm>
#include <span>

#include "core/base/text.h"
#include "core/files/migration.h"
#include "core/files/scene_file.h"
#include "core/files/scene_numbers.h"
#include "core/math/typed_numbers.h"
#include "core/typeset/prose.h"

namespace fieldscope {
namespace {

// A lone value stands for a list of one, as when [step] is typed for [[step]].
std::span<TomlNode> items_of(TomlNode* node) {
  if (node == nullptr) return {};
  return node->kind() == TomlNode::Kind::list ? std::span(node->items()) : std::span(node, 1);
}

// A line break only ends a line of the file; a blank line ends a paragraph.
std::string read_prose(TomlNode& table, const char* key) {
  const TomlNode* node = table.find(key);
  if (node == nullptr) return "";
  std::string prose;
  const char* gap = "";
  for (const std::string_view line : split(trimmed(node->text()), '\n')) {
    if (!trimmed(line).empty()) prose.append(gap).append(trimmed(line));
    gap = trimmed(line).empty() ? "\n" : " ";
  }
  return prose;
}

bool read_switch(TomlNode& table, const char* key) {
  const TomlNode* node = table.find(key);
  return node != nullptr && node->read(read_truth);
}

bool has_fractal(const Scene& scene) {
  return std::ranges::any_of(scene.layers,
                             [](const Layer& layer) { return layer.visible && layer.as<FractalLayer>() != nullptr; });
}

std::vector<LessonSlider> named_sliders(const Scene& scene) {
  using Kind = LessonSlider::Kind;
  std::vector<LessonSlider> offered;
  offered.reserve(scene.parameters.size());
  for (const Parameter& parameter : scene.parameters) offered.push_back({Kind::parameter, parameter.name});
  if (has_fractal(scene)) offered.insert(offered.end(), {{Kind::c, "c"}, {Kind::iterations, "iterations"}});
  offered.insert(offered.end(), {{Kind::formula, "formula"}, {Kind::budget, "budget"}});
  return offered;
}

LessonSlider read_slider(const TomlNode& node, const Scene& scene) {
  using Kind = LessonSlider::Kind;
  const std::vector<LessonSlider> offered = named_sliders(scene);
  const std::string_view name = trimmed(node.text());
  for (const LessonSlider& slider : offered) {
    if (slider.name == (slider.kind == Kind::parameter ? std::string(name) : lower_case(name))) return slider;
  }
  Scene numbers = scene;
  if (const auto number = find_number(numbers, name); number && number->limits.slider) return {Kind::key, number->path};
  node.refuse("this step has no slider " + quoted_excerpt(name) + "; choose from " +
              listed(offered, &LessonSlider::name) + ", or give the letter a value under 'parameters'");
}

LessonStep read_step(TomlNode& table, const Scene& before) {
  // As a switch, this is the older name of "launches".
  if (TomlNode* older = table.find("timeline"); older != nullptr && older->kind() != TomlNode::Kind::table)
    older->rename("launches");
  LessonStep step{.title = read_prose(table, "title"),
                  .caption = read_prose(table, "caption"),
                  .scene = read_scene(table, read_switch(table, "fresh") ? Scene() : before),
                  .inset = read_switch(table, "inset"),
                  .launches = read_switch(table, "launches")};
  for (const TomlNode& name : items_of(table.find("sliders"))) step.sliders.push_back(read_slider(name, step.scene));
  if (const TomlNode* orbit = table.find("orbit")) step.orbit = orbit->read(DecimalComplex::parse);
  if (const TomlNode* limit = table.find("stepped")) {
    step.stepped_limit =
        limit->read([](const std::string& text) { return read_count(text, 0, LessonStep::max_stepped_limit); });
  }
  if (const TomlNode* budget = table.find("budget")) {
    step.budget_ms = budget->read([](const std::string& text) {
      return read_number(text, LessonStep::min_budget_ms, LessonStep::max_budget_ms);
    });
  }
  if ((step.inset || step.orbit || step.stepped_limit) && !has_fractal(step.scene)) {
    table.refuse("'inset', 'orbit' and 'stepped' need a fractal, and this step has none");
  }
  return step;
}

}  // namespace

std::vector<LessonSlider> sliders_for(const Scene& scene) {
  std::vector<LessonSlider> sliders = named_sliders(scene);
  Scene numbers = scene;
  for (const SceneNumber& number : numbers_of(numbers)) {
    if (number.limits.slider) sliders.push_back({LessonSlider::Kind::key, number.path});
  }
  return sliders;
}

bool is_lesson(const TomlNode& root) {
  return std::ranges::any_of(root.children(), [](const TomlNode& node) {
    return lower_case(node.key()) == "step" || lower_case(node.key()) == "steps";
  });
}

Lesson lesson_from_root(TomlNode& root, Warnings& warnings) {
  const u32 version = check_version(root);
  Lesson lesson{read_prose(root, "title"), read_prose(root, "summary")};
  if (lesson.title.empty()) lesson.title = "Lesson";
  const std::span<TomlNode> tables = items_of(root.find("step"));
  if (tables.empty()) throw BadInput("a lesson needs at least one step, and each begins with the line [[step]]");
  if (tables.size() > Lesson::max_steps) {
    throw BadInput("a lesson may have at most " + std::to_string(Lesson::max_steps) + " steps");
  }
  for (TomlNode& table : tables) {
    lesson.steps.push_back(read_step(table, lesson.steps.empty() ? Scene() : lesson.steps.back().scene));
    if (read_switch(table, "cover")) lesson.cover = lesson.steps.size() - 1;
  }
  for (LessonStep& step : lesson.steps) migrate(step.scene, version);
  for (size_t index = 0; index < lesson.steps.size(); ++index) {
    for (const std::string& problem : problems_in_prose(lesson.steps[index].title + "\n" + lesson.steps[index].caption))
      warnings.push_back("step " + std::to_string(index + 1) + ": " + problem);
  }
  for (std::string& warning : root.unknown_keys()) warnings.push_back(std::move(warning));
  return lesson;
}

}  // namespace fieldscope
