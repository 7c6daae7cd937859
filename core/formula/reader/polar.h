// Rewrites r and theta in x and y.
#pragma once

#include "core/formula/reader/builder.h"

namespace fieldscope {

// A point has many polar names, (r, theta + 2k pi) and (-r, theta + (2k + 1) pi). An equation in both holds at a point
// if it holds for one of them, so it becomes a union over those that can matter. Returns `root` if it is not polar.
NodeId lower_polar(Builder& builder, NodeId root);

}  // namespace fieldscope
