// Finds the common zeros of two functions of x and y, and proves each.
#pragma once

#include "core/trace/box_function.h"
#include "core/trace/effort.h"

namespace fieldscope {

struct PlaneSearch {
  PlaneBox box;
  std::array<double, 2> coarsest;  // No wider or taller box is of any use.
};

// Boxes in which the two zero sets cross or touch. A stretch that they share has none.
std::vector<PlaneBox> common_zeros(Term first, Term second, const PlaneSearch& search, Effort& effort);

}  // namespace fieldscope
