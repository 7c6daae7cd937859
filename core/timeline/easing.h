// Turns a share of the time into a share of the way.
#pragma once

#include <string_view>
#include <vector>

#include "core/scene/timeline.h"

namespace fieldscope {

// In the order of the enumerators.
std::vector<std::string_view> easing_names();
// Takes a space or "_" for "-". Throws BadInput that lists the names.
Easing read_easing(std::string_view text);

// The share of a leg over which Easing::ease speeds up.
inline constexpr double ease_ramp = 0.25;

// Speeds up evenly over the first `ramp` of the time, and slows over the last.
double ramped(double time, double ramp);

// Both run from 0 to 1. A smooth leg is taken to be at rest at its ends.
double eased_share(Easing easing, double time);

// As multiples of the leg's mean speed.
struct EndSpeeds {
  double first, last;
};
EndSpeeds end_speeds(Easing easing);

}  // namespace fieldscope
