// Finds the zeros and the turning points of a function of one variable, and proves each.
#pragma once

#include <functional>

#include "core/trace/box_function.h"
#include "core/trace/effort.h"

namespace fieldscope {

struct LineSearch {
  Span range;
  double coarsest;  // No wider interval is of any use.
};

// Intervals over which the function is continuous and changes sign, and points where it is exactly zero. The plane of
// what it gives may tilt along either axis, but only with its argument.
std::vector<Span> simple_zeros(const std::function<Enclosure<double>(Span)>& function, LineSearch search,
                               Effort& effort);

// Of a term in x, from left to right. These include the zeros at which it only touches, and at which its domain ends. A
// stretch along which it is zero has none.
std::vector<Span> zeros_of(Term term, LineSearch search, Effort& effort);

struct TurningPoint {
  Span place;
  bool is_maximum;
};

// Of a term in x. It is continuous there and its derivative changes sign, so a corner counts but a pole does not.
std::vector<TurningPoint> turning_points_of(Term term, LineSearch search, Effort& effort);

}  // namespace fieldscope
