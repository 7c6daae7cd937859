// The two ends of a video that sweeps one value.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

// The scene's parameters, and "c" if it shows a Julia set.
std::vector<std::string> sweepable_names(const Scene& scene);

// `scene` with the named value at `from`, and at `to`. Throws BadInput.
std::vector<Scene> sweep_ends(const Scene& scene, const std::string& name, std::string_view from, std::string_view to);

}  // namespace fieldscope
