// Makes an Image from the numbers or levels in a file.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "core/scene/image.h"

namespace fieldscope {

// `kind` is NumPy's letter: b, i or u, or else it is a float.
double number_in(u64 bits, char kind, size_t bytes);

// Turns stored pixels upright, as TIFF's and Exif's tag says.
struct Orientation {
  Size stored;
  size_t turn;

  bool transposes() const { return turn >= 5 && turn <= 8; }
  Size size() const { return transposes() ? Size{stored.height, stored.width} : stored; }

  size_t stored_pixel(size_t upright) const {
    u32 x = u32(upright) % size().width, y = u32(upright) / size().width;
    if (transposes()) std::swap(x, y);
    const bool flips_x = turn == 2 || turn == 3 || turn == 7 || turn == 8;
    const bool flips_y = turn == 3 || turn == 4 || turn == 6 || turn == 7;
    return size_t{flips_y ? stored.height - 1 - y : y} * stored.width + (flips_x ? stored.width - 1 - x : x);
  }
};

// Throws BadInput if an image of this size is past the limits, or would not fit in memory.
void validate_image_size(u64 width, u64 height, ImageKind kind);

// From numbers, row by row. `imaginary` is empty for a real image.
Image image_from_values(Size size, std::vector<double> real, std::vector<double> imaginary = {});

// From a picture's levels, which run from 0 to `white`, and become values from 0 to 1.
Image image_from_levels(Size size, ImageKind kind, int white,
                        const std::function<int(size_t pixel, int channel)>& level);

}  // namespace fieldscope
