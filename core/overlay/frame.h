// The margins that keep labels, titles and a colour bar off the layers.
#pragma once

#include "core/overlay/axes.h"
#include "core/scene/scene.h"

namespace fieldscope {

// The part of a picture in which the layers show.
struct FigureArea {
  Box box{};
  bool is_framed = false, has_bar_beside = false;

  Size size() const { return {box.width, box.height}; }
  bool operator==(const FigureArea&) const = default;
};

// Margins do not depend on the view or on a field's range, so that frames of a video and figures on a page line up.
// There are none in a picture that is too small for them or has a spectrum, and no frame round a turned view.
FigureArea figure_area(const Scene& scene, Size size, float display_scale, bool has_colour_bar);

// Below and left of a frame, for the `axes` of the whole picture. The second list is of y.
std::array<std::vector<PlacedLabel>, 2> place_frame_labels(const Axes& axes, Box area, Size size, float display_scale,
                                                           Font& font, std::vector<Box> taken);

}  // namespace fieldscope
