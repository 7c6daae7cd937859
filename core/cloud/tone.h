// How a cloud's counts become light.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/cloud/pixel/paint.h"
#include "core/scene/cloud.h"
#include "core/scene/view.h"

namespace fieldscope {

// Evenly spaced from no visits to the most. Throws BadInput if there is no such palette.
std::vector<Light> cloud_colours(const CloudLayer& cloud, int count);

// The table that PaintCloud reads.
std::vector<CloudTone> tone_curve(const CloudLayer& cloud);

// The value to draw bright, from those of a coarse grid over the picture. Nothing if all are 0.
std::optional<double> white_among(std::span<const float> cells, Size grid, CloudKind kind);

}  // namespace fieldscope
