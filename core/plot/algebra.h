// Exact algebra on a relation's graph: what rewriting needs to know about nodes, and to make new ones.
#pragma once

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/plot/polynomial.h"

namespace fieldscope {

struct SignedTerm {
  NodeId node;
  bool is_negative;
};

inline bool is_among(Op op, std::initializer_list<Op> ops) { return std::ranges::find(ops, op) != ops.end(); }

// The nodes that `root` depends on, operands first; or none if there are more than `limit`.
std::vector<NodeId> small_cone(const Graph& graph, NodeId root, size_t limit);

// The distinct operands of a tree of `op` nodes.
std::vector<NodeId> chain_operands(const Graph& graph, NodeId root);

class Algebra {
 public:
  explicit Algebra(Graph& graph) : graph_(graph) {}

  const Graph& graph() const { return graph_; }
  Node operator[](NodeId id) const { return graph_[id]; }
  NodeId make(const Node& node) { return graph_.add(node); }
  NodeId make(Op op, NodeId a = no_node, NodeId b = no_node, NodeId c = no_node) { return graph_.add(op, a, b, c); }
  NodeId make(Variable variable) { return graph_.add(variable); }
  NodeId number(const mpq_class& value);
  NodeId times(NodeId a, NodeId b);
  NodeId power(NodeId base, int exponent);
  NodeId sum(const std::vector<SignedTerm>& terms);
  NodeId node_of(const Polynomial& polynomial);

  // Whether it depends on neither x nor y.
  bool is_uniform(NodeId id) { return facts(id).is_uniform; }
  // Whether it is surely defined everywhere.
  bool is_total(NodeId id) { return facts(id).is_total; }

  // Rewrites cost more than linear time, so they are tried only on small expressions, and only so often.
  bool can_afford(NodeId id);

  // The rest are for affordable expressions. They hold wherever the expression is defined.
  const Polynomial& expanded(NodeId id);
  std::optional<mpq_class> value(NodeId id);
  bool is_zero(NodeId id) { return expanded(id).empty(); }
  // A polynomial of which this one is a multiple of a power; no_node if none is found.
  NodeId base_of_power(NodeId id);
  // Of a sum, without multiplying anything out.
  std::vector<SignedTerm> terms(NodeId id) const;
  // Of a product.
  std::vector<NodeId> factors(NodeId id) const;
  // Also simplifies functions at the points where their values are rational.
  NodeId substituted(NodeId root, NodeId from, NodeId to);
  // With all that does not go through `variable` held still; no_node if some step is not smooth.
  NodeId derivative(NodeId root, NodeId variable);

 private:
  static constexpr size_t affordable_nodes = 300;

  struct Facts {
    bool is_uniform, is_total;
  };

  const Facts& facts(NodeId id);
  std::optional<Polynomial> expansion_of(const Node& node);
  std::optional<mpq_class> half_turns(NodeId angle);
  NodeId simplified(const Node& node);

  Graph& graph_;
  std::vector<Facts> facts_;
  std::unordered_map<NodeId, Polynomial> expansions_;
  long effort_left_ = 200'000;  // In nodes and terms visited: a few tens of milliseconds.
};

}  // namespace fieldscope
