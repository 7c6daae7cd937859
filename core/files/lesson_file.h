// A lesson, and its TOML form.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/files/toml_node.h"
#include "core/io/file_stamp.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct LessonSlider {
  enum class Kind { c, iterations, budget, formula, parameter, key };

  Kind kind;
  std::string name;  // Of a key, its path.

  bool operator==(const LessonSlider&) const = default;
};

struct LessonStep {
  // Two slices may be in flight, and together they stay far below a display watchdog's 2 s.
  static constexpr double min_budget_ms = 0.5, max_budget_ms = 250;
  static constexpr u32 max_stepped_limit = 10'000;

  std::string title, caption;
  Scene scene;
  std::vector<LessonSlider> sliders;
  bool inset = false;                   // The other plane.
  std::optional<DecimalComplex> orbit;  // Where one is pinned.
  std::optional<u32> stepped_limit;     // Takes the place of the iteration limit.
  bool launches = false;                // Shows when they ran.
  std::optional<double> budget_ms;      // Of a launch; the program's own if not given.

  bool operator==(const LessonStep&) const = default;
};

struct Lesson {
  static constexpr size_t max_steps = 500;

  std::string title, summary;
  std::vector<LessonStep> steps;  // At least one.
  size_t cover = 0;               // The step whose picture stands for the lesson.
  std::filesystem::path file;     // That it came from, if any.
  FileStamp stamp;                // Of that file, then.

  bool operator==(const Lesson&) const = default;
};

// Those that a step with this scene can have: first the ones with short names, then those of keys.
std::vector<LessonSlider> sliders_for(const Scene& scene);

bool is_lesson(const TomlNode& root);

// Each step's scene is laid over the one before. Throws BadInput that names the place.
Lesson lesson_from_root(TomlNode& root, Warnings& warnings);

// A whole file for `folder`, in which a step names only what differs from the one before.
std::string lesson_to_toml(const Lesson& lesson, const std::filesystem::path& folder);

}  // namespace fieldscope
