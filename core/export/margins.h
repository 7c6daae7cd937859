// In the window, margins lie over the view. An export fits its view between them, so that they hide nothing.
#pragma once

#include "core/overlay/frame.h"

namespace fieldscope {

// Where the view of an exported scene lies.
FigureArea export_area(const Scene& scene, Size size, float display_scale);

// The scene to draw for that: its view reaches on under the margins. Pin its automatic settings first.
Scene with_margins(Scene scene, Size size, float display_scale);

}  // namespace fieldscope
