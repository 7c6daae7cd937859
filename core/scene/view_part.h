// Views of a part of a picture, or of more than the whole.
#pragma once

#include "core/scene/view.h"

namespace fieldscope {

// The view of the rectangle with this middle, width and height, in the pixels of a picture of `view` at `size`.
View view_of_part(const View& view, Size size, PixelPoint middle, double width, double height);

// How many times larger a picture of size `from` becomes when it is fitted within `to`.
double enlargement(Size from, Size to);

// The view at size `to` that holds all that `view` shows at size `from`, undistorted.
View reframed(const View& view, Size from, Size to);

}  // namespace fieldscope
