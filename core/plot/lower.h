// Rewrites a parsed relation in the operations that plots have, keeping its graph exactly.
#pragma once

#include "core/formula/graph.h"

namespace fieldscope {

// Adds to `graph`, and returns the new root. Comparisons in the result are of their one operand with zero.
NodeId lower_relation(Graph& graph, NodeId root);

}  // namespace fieldscope
