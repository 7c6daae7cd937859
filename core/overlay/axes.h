// Where a view's grid lines and tick labels go.
#pragma once

#include <array>

#include "core/overlay/font.h"
#include "core/overlay/ticks.h"
#include "core/scene/figure.h"

namespace fieldscope {

struct Axis {
  PixelPoint direction;  // The unit vector in the picture along which the coordinate grows fastest.
  Ticks ticks;
};

using Axes = std::array<Axis, 2>;  // x, then y.

Axes make_axes(const View& view, Size size, float display_scale, const Figure& figure = {});
// Moves the axes to the picture's left and bottom edges, where they cross nothing.
void move_to_edges(Axes& axes, Size size);

// Labels lie beside the axes, or along the nearest edge where an axis is out of sight. One that would be clipped, or
// would touch another or a box in `taken`, is left out.
std::vector<PlacedLabel> place_labels(const Axes& axes, Size size, float display_scale, Font& font,
                                      std::vector<Box> taken);

// For a title: at the far end of an axis, and as near it as the boxes in `taken` allow. Nothing if there is no room.
std::optional<Box> place_at_end(const Axes& axes, int index, Size title, Size size, float display_scale,
                                const std::vector<Box>& taken);

}  // namespace fieldscope
