// Picks the sliders that a lesson's step shows.
#pragma once

#include "core/files/lesson_file.h"

namespace fieldscope {

// Returns whether they have changed.
bool pick_sliders(LessonStep& step);

// "layer.1.stripe_density" as "stripe density".
std::string short_name_of_key(const std::string& path);

}  // namespace fieldscope
