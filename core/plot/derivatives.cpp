// The part of Algebra that differentiates.
#include "core/plot/algebra.h"
#include "core/plot/pixel/instruction.h"

namespace fieldscope {

NodeId Algebra::slope_of_function(NodeId id) {
  const Node node = graph_[id];
  const NodeId one = number(1);
  const auto over = [&](NodeId bottom) { return make(Op::divide, one, bottom); };
  const auto one_and_square = [&](Op op, NodeId base) { return make(op, one, make(Op::square, base)); };
  if (node.op == Op::root) return make(Op::divide, id, make(Op::multiply, number(node.integer), node.a));
  switch (node.op) {
    case Op::negate: return number(-1);
    case Op::square: return make(Op::multiply, number(2), node.a);
    case Op::power_int:
      return node.integer < 2 ? no_node : make(Op::multiply, number(node.integer), power(node.a, node.integer - 1));
    case Op::sqrt: return over(make(Op::multiply, number(2), id));
    case Op::exp: return id;
    case Op::log: return over(node.a);
    case Op::sin: return make(Op::cos, node.a);
    case Op::cos: return make(Op::negate, make(Op::sin, node.a));
    case Op::tan: return one_and_square(Op::add, id);
    case Op::asin: return over(make(Op::sqrt, one_and_square(Op::subtract, node.a)));
    case Op::atan: return over(one_and_square(Op::add, node.a));
    case Op::sinh: return make(Op::cosh, node.a);
    case Op::cosh: return make(Op::sinh, node.a);
    case Op::tanh: return one_and_square(Op::subtract, id);
    case Op::asinh: return over(make(Op::sqrt, one_and_square(Op::add, node.a)));
    case Op::atanh: return over(one_and_square(Op::subtract, node.a));
    case Op::erf:
      return make(Op::divide, make(Op::multiply, number(2), make(Op::exp, make(Op::negate, make(Op::square, node.a)))),
                  make(Op::sqrt, make(Op::pi)));
    default: return no_node;
  }
}

NodeId Algebra::chain_rule(NodeId id, NodeId slope_a, NodeId slope_b) {
  const Node node = graph_[id];
  const NodeId zero = number(0), one = number(1);
  const auto times = [&](NodeId a, NodeId slope) {
    return slope == zero ? zero : slope == one ? a : make(Op::multiply, a, slope);
  };
  const auto plus = [&](NodeId a, NodeId b) { return a == zero ? b : b == zero ? a : make(Op::add, a, b); };
  const auto minus = [&](NodeId a, NodeId b) { return b == zero ? a : make(Op::subtract, a, b); };
  switch (node.op) {
    case Op::add: return plus(slope_a, slope_b);
    case Op::subtract: return minus(slope_a, slope_b);
    case Op::multiply: return plus(times(node.b, slope_a), times(node.a, slope_b));
    case Op::divide: return make(Op::divide, minus(slope_a, times(id, slope_b)), node.b);
    case Op::power:
      return times(id, plus(times(make(Op::log, node.a), slope_b), times(make(Op::divide, node.b, node.a), slope_a)));
    default: {
      const NodeId slope = slope_of_function(id);
      return slope == no_node ? no_node : times(slope, slope_a);
    }
  }
}

NodeId Algebra::derivative(NodeId root, NodeId variable) {
  const std::vector<NodeId> cone = small_cone(graph_, root, affordable_nodes);
  if (cone.empty()) return no_node;
  std::unordered_map<NodeId, NodeId> slopes{{variable, number(1)}};
  const auto slope = [&](NodeId id) { return slopes.contains(id) ? slopes[id] : number(0); };
  for (const NodeId id : cone) {
    const Node node = graph_[id];
    if (id == variable || !(slopes.contains(node.a) || slopes.contains(node.b) || slopes.contains(node.c))) continue;
    const NodeId found = chain_rule(id, slope(node.a), slope(node.b));
    if (found == no_node) return no_node;
    slopes[id] = found;
  }
  return slope(root);
}

}  // namespace fieldscope
