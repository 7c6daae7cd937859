// Adds nodes to a graph in the forms that evaluators rely on, and within the limits on a formula's size.
#pragma once

#include <optional>
#include <unordered_map>

#include "core/formula/derivative.h"
#include "core/formula/formula.h"
#include "core/formula/loops.h"

namespace fieldscope {

using Substitution = std::unordered_map<NodeId, NodeId>;

constexpr bool is_arithmetic(Op op) {
  return op == Op::add || op == Op::subtract || op == Op::multiply || op == Op::divide;
}

// No rewrite here changes where a formula is defined. Throws FormulaError past the limits.
class Builder {
 public:
  const Graph& graph() const { return graph_; }
  Graph take_graph() { return std::move(graph_); }
  Node operator[](NodeId id) const { return graph_[id]; }
  bool is_truth(NodeId id) const { return is_truth_valued(graph_[id].op); }

  NodeId number(const Decimal& value);
  NodeId number(int value) { return number(Decimal::from_double(value)); }
  NodeId parameter(std::string_view name);
  std::optional<NodeId> find_parameter(std::string_view name) const;

  NodeId make(Op op, NodeId a = no_node, NodeId b = no_node, NodeId c = no_node) { return make(Node{op, a, b, c}); }
  NodeId make(Variable variable) { return add(Node::of(variable)); }
  NodeId make(Node node);
  // A condition counts as 1 or 0.
  NodeId as_number(NodeId id);
  // True where `condition` is false and both sides of its comparisons are defined.
  NodeId negation(NodeId condition);
  // `value`, which may be a condition, only where `condition` holds.
  NodeId restricted(NodeId value, NodeId condition);

  // Moves the operands' restrictions outward: "y = a + b {c}" becomes "y = a + b and c", which an interval evaluator
  // can decide on one side of the edge. make does it for arithmetic; a comparison must wait until any "not" is applied.
  NodeId within_restrictions(Node node);

  // What `root` depends on, operands first. Unlike Graph::reachable, its cost does not grow with the graph.
  std::vector<NodeId> nodes_under(NodeId root);
  // Rebuilds `nodes`, as nodes_under gave them, with some replaced.
  NodeId substitute(std::span<const NodeId> nodes, Substitution replaced);
  // By a node that `root` may depend on; or no_node if some operation between them has no derivative.
  NodeId derivative(NodeId root, NodeId variable, Differentiator::Amendment amend = {});

  // As add_loop does, which may throw BadInput.
  NodeId loop(const Loop& loop);

  // For building with Term's operators, which have none of the rewrites. Call `spend` after them.
  Term term(NodeId id) { return {&graph_, id}; }
  void spend(size_t steps);

 private:
  struct Ratio {
    std::int64_t numerator, denominator;
  };

  NodeId add(const Node& node);
  NodeId raised(NodeId power, NodeId base);
  NodeId product(NodeId a, NodeId b);
  NodeId power(NodeId base, NodeId exponent);
  std::optional<Ratio> literal(NodeId id, int depth) const;

  Graph graph_;
  std::unordered_map<std::string, NodeId> parameters_;
  Substitution negations_;
  size_t steps_ = 0;
};

[[noreturn]] void refuse_size();
[[noreturn]] void refuse_parameter_count();

}  // namespace fieldscope
