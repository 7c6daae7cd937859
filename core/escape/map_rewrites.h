// Rewrites of a map's graph for the two ways in which it is iterated.
#pragma once

#include <optional>

#include "core/formula/formula.h"

namespace fieldscope {

// Copies `formula` into `target` for direct iteration: whole powers become products, and a product plus a
// term becomes one multiply-add.
NodeId copy_for_direct(const Formula& formula, Graph& target);

// The first operation in `formula` that has no perturbed form, if any.
std::optional<Op> first_unperturbable(const Formula& formula);

// Copies a formula that has none into `target`, using only leaves and the operations of OffsetMachine.
NodeId copy_for_perturbation(const Formula& formula, Graph& target);

// Adds the derivative of `root` with respect to the leaf `variable`, to a graph from copy_for_perturbation. conj, re,
// im and abs pass their operand's derivative through, which keeps its size about right.
NodeId add_derivative(Graph& graph, NodeId root, Variable variable);

}  // namespace fieldscope
