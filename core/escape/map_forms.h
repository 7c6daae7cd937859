// What can be told of a map from its graph.
#pragma once

#include "core/formula/graph.h"

namespace fieldscope {

// A reference's graph has this variable for the point at which its home orbit starts.
constexpr Variable home_variable = free_variable(0);

// For each node, whether it depends on z or any other state.
std::vector<bool> nodes_of_state(const Graph& graph);

// Whether z only goes through sums, products, roots and folds.
bool is_polynomial(const Graph& graph, NodeId step);

// By multiplying it out in exact fractions.
bool is_z_squared_plus_c(const Graph& graph, NodeId step);

// The p for which the step is H(z) + g(c), with H(t z) = t^p H(z) for t > 0; or 0.
int homogeneous_degree(const Graph& graph, NodeId step);

}  // namespace fieldscope
