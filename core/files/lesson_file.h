// A lesson, and its TOML form.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct LessonSlider {
  enum class Kind { c, iterations, budget, formula, parameter, key };

  Kind kind;
  std::string name;  // Of a key, its path.
};

struct LessonStep {
  // Two slices may be in flight, and together they stay far below a display watchdog's 2 s.
  static constexpr double min_budget_ms = 0.5, max_budget_ms = 250;

  std::string title, caption;
  Scene scene;
  std::vector<LessonSlider> sliders;
  bool inset = false;                   // The other plane.
  std::optional<DecimalComplex> orbit;  // Where one is pinned.
  std::optional<u32> stepped_limit;     // Takes the place of the iteration limit.
  bool timeline = false;                // Of launches.
  std::optional<double> budget_ms;      // Of a launch; the program's own if not given.
};

struct Lesson {
  static constexpr size_t max_steps = 500;

  std::string title, summary;
  std::vector<LessonStep> steps;  // At least one.
  size_t cover = 0;               // The step whose picture stands for the lesson.
};

bool is_lesson(const TomlNode& root);

// Each step's scene is laid over the one before. Throws BadInput that names the place.
Lesson lesson_from_root(TomlNode& root, Warnings& warnings);

}  // namespace fieldscope
