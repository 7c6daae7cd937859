// Prepares a plane of texels for interpolation.
#pragma once

#include <span>
#include <vector>

#include "core/scene/view.h"

namespace fieldscope {

// Replaces each NaN by a straight line between its nearest neighbours in the row, or failing that in the column.
void fill_gaps(std::span<float> texels, Size size);

// The coefficients of the cubic B-spline that passes through every texel, with mirrored edges.
std::vector<float> spline_coefficients(std::span<const float> texels, Size size);

}  // namespace fieldscope
