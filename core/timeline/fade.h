// Fades one gradient into another.
#pragma once

#include <string_view>

#include "core/scene/timeline.h"

namespace fieldscope {

// Gradients with as many stops as each other move them; any others cross-fade at every position. Opacity fades too.
KeyColours faded(const KeyColours& from, const KeyColours& to, double share);

// A cloud's colours, under this path, are no cycle: they run once, from the first stop to the last.
inline constexpr std::string_view ramp_path = "gradient";
KeyColours faded_ramp(const KeyColours& from, const KeyColours& to, double share);

}  // namespace fieldscope
