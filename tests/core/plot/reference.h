// Evaluates a graph at a point with MPFR, as the independent answer that plots are checked against.
#pragma once

#include "core/formula/graph.h"
#include "core/math/big_float.h"

namespace fieldscope {

constexpr long reference_bits = 300;

// NaN where the value is undefined. A truth is 1 or 0.
BigFloat reference_value(const Graph& graph, NodeId root, const BigFloat& x, const BigFloat& y);

}  // namespace fieldscope
