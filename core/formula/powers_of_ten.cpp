#include "core/formula/powers_of_ten.h"

namespace fieldscope {

std::shared_ptr<const Formula> with_powers_of_ten(std::shared_ptr<const Formula> plain, LogarithmicAxes axes) {
  if (!axes.any()) return plain;
  Formula formula = *plain;
  Graph& graph = formula.graph;
  const std::vector<NodeId> nodes = graph.reachable({&formula.root, 1});
  const auto value_of = [&](Variable variable, bool is_logarithmic) {
    const NodeId coordinate = graph.add(variable);
    if (!is_logarithmic) return coordinate;
    return graph.add(Op::exp, graph.add(Op::multiply, graph.add(Op::log, graph.constant(10)), coordinate));
  };
  const NodeId x = value_of(Variable::x, axes.x), y = value_of(Variable::y, axes.y);
  std::vector<NodeId> copies(graph.size(), no_node);
  for (const NodeId id : nodes) {
    const Node node = graph[id];
    copies[id] = node.is(Variable::x)   ? x
                 : node.is(Variable::y) ? y
                 : node.is(Variable::z)
                     ? graph.add(Op::add, x, graph.add(Op::multiply, graph.add(Op::imaginary_unit), y))
                     : graph.add(with_operands_from(copies, node));
  }
  formula.root = copies[formula.root];
  return std::make_shared<const Formula>(std::move(formula));
}

}  // namespace fieldscope
