#include "core/plot/logarithms.h"

namespace fieldscope {

int constant_sign(const Graph& graph, NodeId id) {
  if (is_among(graph[id].op, {Op::pi, Op::euler})) return 1;
  return graph[id].op == Op::constant ? graph.constants()[graph[id].integer].sign() : 0;
}

NodeId Logarithms::of_sum(NodeId log_a, NodeId log_b) {
  const NodeId gap = algebra_.make(Op::abs, algebra_.make(Op::subtract, log_a, log_b));
  const NodeId lesser_share = algebra_.make(Op::exp, algebra_.make(Op::negate, gap));
  return algebra_.make(Op::add, algebra_.make(Op::max, log_a, log_b), algebra_.make(Op::log1p, lesser_share));
}

NodeId Logarithms::of(NodeId id, int depth) {
  constexpr int deepest = 100;  // So that it cannot overflow the stack.
  if (const auto known = known_.find(id); known != known_.end()) return known->second;
  const Node node = algebra_[id];
  if (constant_sign(algebra_.graph(), id) > 0) return algebra_.make(Op::log, id);
  if (node.op == Op::exp) return node.a;
  if (node.op == Op::cosh) {
    const NodeId of_both = of_sum(node.a, algebra_.make(Op::negate, node.a));
    return algebra_.make(Op::subtract, of_both, algebra_.make(Op::log, algebra_.number(2)));
  }
  const bool is_binary = is_among(node.op, {Op::add, Op::multiply, Op::divide});
  if (depth > deepest || !(is_binary || is_among(node.op, {Op::power, Op::square}))) return no_node;
  const NodeId a = of(node.a, depth + 1);
  const NodeId b = is_binary && a != no_node ? of(node.b, depth + 1)
                   : node.op == Op::square   ? algebra_.number(2)
                                             : node.b;
  if (a == no_node || b == no_node) return known_[id] = no_node;
  const Op joining = !is_binary ? Op::multiply : node.op == Op::multiply ? Op::add : Op::subtract;
  return known_[id] = node.op == Op::add ? of_sum(a, b) : algebra_.make(joining, a, b);
}

NodeId Logarithms::where_positive(NodeId id) {
  if (const NodeId whole = of(id); whole != no_node) return whole;
  const Node node = algebra_[id];
  if (node.op == Op::power) return algebra_.make(Op::multiply, node.b, algebra_.make(Op::log, node.a));
  if (node.op != Op::gamma) return no_node;
  const NodeId is_positive = algebra_.make(Op::less, algebra_.make(Op::negate, node.a));
  return algebra_.make(Op::select, is_positive, algebra_.make(Op::lgamma, node.a), algebra_.make(Op::undefined));
}

}  // namespace fieldscope
