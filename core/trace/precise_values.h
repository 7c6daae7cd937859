// Evaluates nodes in MPFR, sums and products included.
#pragma once

#include <array>
#include <span>

#include "core/formula/graph.h"
#include "core/math/big_complex.h"
#include "core/math/big_float.h"

namespace fieldscope {

using PrecisePoint = std::array<BigFloat, 2>;  // x, then y.

// The graph must have no parameters. An integral is not a number, and nor is a loop once `most_trips` have been taken.
std::vector<BigComplex> precise_values(const Graph& graph, std::span<const NodeId> nodes, const PrecisePoint& point,
                                       long bits, int most_trips);

}  // namespace fieldscope
