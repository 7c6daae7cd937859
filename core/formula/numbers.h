// The values of a graph's constants and parameters.
#pragma once

#include "core/formula/graph.h"
#include "core/scene/scene.h"

namespace fieldscope {

// `node` is a constant or a parameter.
inline Decimal number_of(const Graph& graph, const Node& node, const std::vector<Parameter>& parameters) {
  if (node.op == Op::constant) return graph.constants()[node.integer];
  return parameter_value({.parameters = parameters}, graph.parameters()[node.integer]);
}

}  // namespace fieldscope
