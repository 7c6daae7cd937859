// Views whose x and y have scales of their own.
#pragma once

#include "core/scene/view.h"

namespace fieldscope {

struct ViewEdges {
  Decimal left, right, bottom, top;
};

// Whether x runs to the right and y upward, so that the view has edges.
bool has_edges(const View& view);
ViewEdges edges_of(const View& view, Size size, int digits_past_pixel);

// Magnifies by one factor across and another upward, keeping the point under `anchor` still. Stops at the limits.
View stretched(const View& view, Size size, PixelPoint anchor, glm::dvec2 factors);

// With square pixels, and the same range of x. Throws BadInput past the limits.
View squared(View view, Size size);

// With every digit of both.
Decimal exact_sum(const Decimal& one, const Decimal& other);
Decimal negated(const Decimal& number);

}  // namespace fieldscope
