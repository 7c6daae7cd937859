#include "core/plot/lower.h"

#include "core/plot/comparisons.h"
#include "core/plot/singularities.h"

namespace fieldscope {
namespace {

class Lowering {
 public:
  explicit Lowering(Graph& graph)
      : algebra_(graph), singularities_(algebra_), comparisons_(algebra_), logarithms_(algebra_) {}

  // The operands of `node` are lowered already.
  NodeId operator()(const Node& node) {
    switch (node.op) {
      case Op::hypot:
        return algebra_.make(Op::sqrt, algebra_.make(Op::add, algebra_.power(node.a, 2), algebra_.power(node.b, 2)));
      case Op::sqrt: return root(node.a, 2);
      case Op::log: return singularities_.logarithm(node.a);
      case Op::tan: return singularities_.tangent(node.a);
      case Op::negate: return negated(node.a);
      case Op::cbrt: return root(node.a, 3);
      case Op::power_int: return power(node.a, node.integer);
      case Op::power_ratio: return power(root(node.a, node.denominator), node.integer);
      case Op::power:
        if (algebra_[node.a].op == Op::euler) return algebra_.make(Op::exp, node.b);
        return singularities_.power(node.a, node.b);
      case Op::multiply: return product(node.a, node.b);
      case Op::divide: return singularities_.quotient(node.a, node.b);
      case Op::add:
      case Op::subtract: return singularities_.sum(node.op, node.a, node.b);
      case Op::equal:
        if (node.a == node.b) return algebra_.make(Op::defined, node.a);
        [[fallthrough]];
      case Op::less:
      case Op::less_equal:
      case Op::not_equal: return comparisons_.comparison(node.op, node.a, node.b);
      default: return algebra_.make(node);
    }
  }

  // Puts in forms that neither overflow nor cancel, but that would have hidden something from the rewrites.
  NodeId finished(const Node& node) {
    if (node.op == Op::log && !algebra_.is_uniform(node.a) && logarithms_.of(node.a) != no_node)
      return logarithms_.of(node.a);
    if (node.op == Op::subtract && algebra_[node.b].op == Op::atan &&
        node.a == algebra_.make(Op::divide, algebra_.make(Op::pi), algebra_.number(2))) {
      return algebra_.make(Op::atan2, algebra_.number(1), algebra_[node.b].a);  // acot.
    }
    const Node sum = node.op == Op::sqrt ? algebra_[node.a] : Node();
    if (sum.op == Op::add && algebra_[sum.a].op == Op::square && algebra_[sum.b].op == Op::square)
      return algebra_.make(Op::hypot, algebra_[sum.a].a, algebra_[sum.b].a);
    return algebra_.make(node);
  }

 private:
  NodeId root(NodeId base, int degree) {
    if (degree == 2 && algebra_[base].op == Op::square) return algebra_.make(Op::abs, algebra_[base].a);
    return degree == 2 ? algebra_.make(Op::sqrt, base) : algebra_.make({.op = Op::root, .a = base, .integer = degree});
  }

  NodeId power(NodeId base, int exponent) {
    const NodeId positive = algebra_.power(base, std::abs(exponent));
    return exponent < 0 ? singularities_.quotient(algebra_.number(1), positive) : positive;
  }

  // Saves an instruction where the order of operands, or a uniform, can take the sign.
  NodeId negated(NodeId id) {
    const Node node = algebra_[id];
    if (node.op == Op::subtract) return algebra_.make(Op::subtract, node.b, node.a);
    if (node.op != Op::add || !algebra_.is_uniform(node.a)) return algebra_.make(Op::negate, id);
    return algebra_.make(Op::subtract, algebra_.make(Op::negate, node.a), node.b);
  }

  // A square is known not to be negative, which a product is not.
  NodeId product(NodeId a, NodeId b) {
    if (a == b) return algebra_.power(a, 2);
    const Node left = algebra_[a];
    if (left.op == Op::multiply && left.b == b) return singularities_.product(left.a, algebra_.power(b, 2));
    if (left.op == Op::negate && left.a == b) return algebra_.make(Op::negate, algebra_.power(b, 2));
    return singularities_.product(a, b);
  }

  Algebra algebra_;
  SingularityRewriter singularities_;
  ComparisonRewriter comparisons_;
  Logarithms logarithms_;
};

template <class Rewrite>
NodeId rewritten(const Graph& graph, NodeId root, const Rewrite& rewrite) {
  std::vector<NodeId> copies(graph.size(), no_node);
  for (const NodeId id : graph.reachable({&root, 1})) copies[id] = rewrite(with_operands_from(copies, graph[id]));
  return copies[root];
}

}  // namespace

NodeId lower_relation(Graph& graph, NodeId root) {
  Lowering lower(graph);
  root = rewritten(graph, root, [&](const Node& node) { return lower(node); });
  return rewritten(graph, root, [&](const Node& node) { return lower.finished(node); });
}

}  // namespace fieldscope
