// Between the values along logarithmic axes, and the view's coordinates, which are their logarithms.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// The value at a coordinate, to `digits` digits if the axis is logarithmic.
Decimal value_on(const FigureAxis& axis, const Decimal& coordinate, int digits = 17);

// Throws BadInput if a logarithmic axis has no such value.
Decimal coordinate_on(const FigureAxis& axis, const Decimal& value);

// Gives the axes these scales, and keeps what it can of the ranges that a picture of this size shows.
void set_scales(Scene& scene, Size size, AxisScale x, AxisScale y);

}  // namespace fieldscope
