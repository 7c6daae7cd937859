// An entry's 256 colours.
#pragma once

#include <string_view>
#include <vector>

#include "core/scene/colouring.h"

namespace fieldscope::fractint {

// The value of `colors=`. Throws BadInput.
std::vector<GradientStop> decoded_colours(std::string_view text);

// A .map file's colours, cut or padded to 256.
std::vector<GradientStop> mapped_colours(const std::vector<GradientStop>& map);

// Those that a VGA card starts with.
std::vector<GradientStop> usual_colours();

}  // namespace fieldscope::fractint
