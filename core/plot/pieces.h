// Rewrites comparisons whose sides are equal over a whole area, which intervals can never show: abs(x) > x,
// mod(x, 2) = x. Each piece of a piecewise function is compared by itself, where the sides cancel exactly.
#pragma once

#include <functional>

#include "core/plot/algebra.h"

namespace fieldscope {

// A truth that is `difference op 0` wherever the difference is defined, or no_node if nothing cancels on any piece.
// `compare` gives that truth for what is left of the difference on a piece.
NodeId compared_by_pieces(Algebra& algebra, Op op, NodeId difference, const std::function<NodeId(NodeId)>& compare);

}  // namespace fieldscope
