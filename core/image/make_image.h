// Makes an Image from the numbers or levels in a file.
#pragma once

#include <functional>
#include <vector>

#include "core/scene/image.h"

namespace fieldscope {

// Throws BadInput if an image of this size is past the limits, or would not fit in memory.
void validate_image_size(u64 width, u64 height, ImageKind kind);

// From numbers, row by row. `imaginary` is empty for a real image.
Image image_from_values(Size size, std::vector<double> real, std::vector<double> imaginary = {});

// From a picture's levels, which run from 0 to `white`, and become values from 0 to 1.
Image image_from_levels(Size size, ImageKind kind, int white,
                        const std::function<int(size_t pixel, int channel)>& level);

}  // namespace fieldscope
