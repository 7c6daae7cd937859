// The two ends of a video that sweeps one value.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

// "c" if the scene shows a Julia set, its parameters, and the paths of its other numbers that have sliders.
// The view's rotation is always among them.
std::vector<std::string> sweepable_names(const Scene& scene);

// Where the slider runs from and to, or a short way from the present c.
std::pair<std::string, std::string> usual_sweep(Scene scene, const std::string& name);

// `scene` with the named value at `from`, and at `to`. The path of any number is a name too. Throws BadInput.
std::vector<Scene> sweep_ends(const Scene& scene, const std::string& name, std::string_view from, std::string_view to);

}  // namespace fieldscope
