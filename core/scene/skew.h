// The part of a view's transform that changes shapes, apart from its turn, mirroring and scale.
#pragma once

#include "core/scene/view.h"

namespace fieldscope {

// As stretch_along takes them.
struct Skew {
  static constexpr double max_factor = 9e5;  // Its square is within View::max_stretch.

  double factor = 1;
  double degrees = 0;  // From -90 to 90.
};

Skew skew_of(const ViewTransform& transform);

// `transform` with this skew in place of its own.
ViewTransform with_skew(const ViewTransform& transform, Skew skew);

}  // namespace fieldscope
