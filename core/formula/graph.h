// The expression graph that a formula is parsed into, and that every kind of evaluation is derived from.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/operations.h"
#include "core/math/decimal.h"

namespace fieldscope {

using NodeId = std::int32_t;
constexpr NodeId no_node = -1;

// Only names: a program says which are its inputs and which its state. Rewrites number theirs from `first_free`.
// Those from `second_previous_z` on are only in colouring formulas.
enum class Variable : std::int32_t {
  x,
  y,
  z,
  c,
  previous_z,
  iter,
  pixel,
  second_previous_z,
  slope,
  multiplier,
  count,  // This and the rest are real.
  level,
  rank,
  distance,
  period,
  first_free
};

constexpr std::array<const char*, static_cast<size_t>(Variable::first_free)> variable_names{
    "x",     "y",          "z",     "c",     "z_prev", "iter",     "pixel", "z_prev2",
    "slope", "multiplier", "count", "level", "rank",   "distance", "period"};

constexpr Variable free_variable(int number) { return Variable(static_cast<int>(Variable::first_free) + number); }

// For the names that a map's start assigns.
constexpr Variable state_variable(int number) { return Variable(~number); }

// The variables that loops bind. Those of sums and products come first, and are real.
struct IndexNumbers {
  static constexpr int first_continuous = 8, first_fresh = 16, count = 32;
};

constexpr Variable index_variable(int number) { return Variable((1 << 24) + number); }
constexpr bool is_index(Variable variable) { return variable >= index_variable(0); }
constexpr u32 index_bit(Variable index) {
  return 1U << (static_cast<int>(index) - static_cast<int>(index_variable(0)));
}

struct Node {
  Op op = Op::undefined;
  NodeId a = no_node, b = no_node, c = no_node;  // Operands, always earlier in the graph.
  std::int32_t integer = 0, denominator = 1;     // See Op.

  static Node of(Variable variable) { return {.op = Op::variable, .integer = static_cast<std::int32_t>(variable)}; }
  bool is(Variable variable) const { return *this == of(variable); }
  auto operator<=>(const Node&) const = default;
};

// Those that the node has.
struct Operands {
  std::array<NodeId, 3> ids;

  const NodeId* begin() const { return ids.data(); }
  const NodeId* end() const {
    return begin() + (ids[0] == no_node ? 0 : ids[1] == no_node ? 1 : ids[2] == no_node ? 2 : 3);
  }
};

inline Operands operands_of(const Node& node) { return {{node.a, node.b, node.c}}; }

// Whether its value comes from outside the graph.
constexpr bool is_given(Op op) { return op == Op::constant || op == Op::parameter || op == Op::variable; }

// `node` with each operand replaced by its entry in `copies`.
inline Node with_operands_from(std::span<const NodeId> copies, Node node) {
  for (NodeId* operand : {&node.a, &node.b, &node.c}) {
    if (*operand != no_node) *operand = copies[*operand];
  }
  return node;
}

// Nodes only ever get added, and equal nodes are one node.
class Graph {
 public:
  NodeId add(const Node& node);
  NodeId add(Op op, NodeId a = no_node, NodeId b = no_node, NodeId c = no_node) { return add({op, a, b, c}); }
  NodeId add(Variable variable) { return add(Node::of(variable)); }
  NodeId constant(const Decimal& value);
  NodeId constant(int value) { return constant(Decimal::from_double(value)); }
  NodeId parameter(std::string_view name);

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  size_t size() const { return nodes_.size(); }
  const std::vector<Decimal>& constants() const { return constants_; }
  // In order of first use.
  const std::vector<std::string>& parameters() const { return parameters_; }

  // The nodes that `roots` depend on, themselves included, operands first.
  std::vector<NodeId> reachable(std::span<const NodeId> roots) const;
  bool uses(NodeId root, Op op) const;
  bool uses(NodeId root, Variable variable) const;
  // Whether it has no imaginary part even among complex numbers. Of the variables, x, y, iter and counters have none.
  bool is_real(NodeId id) const { return is_real_[id]; }
  // The index_bit of each index that it uses, and that only a loop around it can give.
  u32 free_indices(NodeId id) const { return free_indices_[id]; }

  // A node of `source` whose operands are already this graph's.
  NodeId add_from(const Graph& source, const Node& node);

 private:
  std::vector<Node> nodes_;
  std::vector<bool> is_real_;
  std::vector<u32> free_indices_;
  std::vector<Decimal> constants_;
  std::vector<std::string> parameters_;
  std::map<Node, NodeId> ids_;
  std::map<std::string, NodeId> constant_ids_;
};

}  // namespace fieldscope
