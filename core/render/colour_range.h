// Which values the ends of a real field's colour map stand for.
#pragma once

#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

using ColourRange = FieldLayer::Range;

// Throws BadInput unless it is automatic, or runs from a finite number to a larger one.
void validate(const std::optional<ColourRange>& range);

// Reaches the top of a peak, however narrow, but leaves out the tail of a pole. Never empty.
// `rounding` is the relative error of the samples, so that their noise is not taken for a range.
ColourRange automatic_range(std::vector<double> samples, double rounding);

// Where a range that follows `target` is after `ms` more. It arrives exactly, and jumps if the two are far apart.
ColourRange eased(ColourRange shown, ColourRange target, double ms);

// A round distance between contour lines that gives a dozen or so.
double contour_step(ColourRange range);

}  // namespace fieldscope
