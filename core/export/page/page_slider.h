// A step's slider on a web page: the few values that it stops at, and the scene at each.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files/lesson_file.h"

namespace fieldscope {

struct PageSlider {
  LessonSlider slider;
  std::string name;            // In HTML.
  std::vector<double> values;  // Rising; two or more.
  size_t own;                  // Where the step's own value is among them.
};

// The first of the step's sliders that can move the picture, with about `most_values` round values or fewer.
std::optional<PageSlider> page_slider_of(const LessonStep& step, size_t most_values);

// What the step draws, with its stepped limit.
Scene scene_of_step(const LessonStep& step);
// The same, with the slider at one of its values.
Scene scene_of_step(LessonStep step, const PageSlider& slider, size_t index);

}  // namespace fieldscope
