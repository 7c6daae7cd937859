// The parallelogram of the plane that an entry shows.
#pragma once

#include <string>
#include <string_view>

#include "core/files/import/fractint/settings.h"
#include "core/scene/view.h"

namespace fieldscope::fractint {

// Fractint takes every picture to be 4:3, with its outer pixels on the boundary. At that shape this has the same
// pixels; at another it holds the whole frame, undistorted. `usual_corners` serve if the entry gives no view.
View view_of(const Settings& settings, std::string_view usual_corners, Size picture);

// Statements in Fractint's language that set its variables for the view and the screen, and invert the pixel.
std::string view_statements(const Settings& settings, const View& view, Size picture);

}  // namespace fieldscope::fractint
