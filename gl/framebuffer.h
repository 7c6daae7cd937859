// Operations on the whole of what is being drawn.
#pragma once

#include <functional>
#include <vector>

#include "core/math/colour.h"
#include "core/scene/view.h"

namespace fieldscope {

// Returns once everything queued has been drawn. Throws DeviceError, naming `last_call`, if that had failed.
void finish_drawing(const char* last_call);

// What `draw` draws, with row 0 on top. It goes off screen, because covered parts of a window hold no pixels.
std::vector<Rgba> capture(Size size, const std::function<void()>& draw);

}  // namespace fieldscope
