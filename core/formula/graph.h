// The expression graph that a formula is parsed into, and that every kind of evaluation is derived from.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/pixel/op.h"
#include "core/math/decimal.h"

namespace fieldscope {

using NodeId = std::int32_t;
constexpr NodeId no_node = -1;

struct Node {
  Op op = Op::undefined;
  NodeId a = no_node, b = no_node, c = no_node;  // Operands, always earlier in the graph.
  std::int32_t integer = 0, denominator = 1;     // See Op.

  auto operator<=>(const Node&) const = default;
};

// `node` with each operand replaced by its entry in `copies`.
inline Node with_operands_from(std::span<const NodeId> copies, Node node) {
  for (NodeId* operand : {&node.a, &node.b, &node.c}) {
    if (*operand != no_node) *operand = copies[*operand];
  }
  return node;
}

constexpr int operand_count(Op op) { return op < Op::negate ? 0 : op < Op::add ? 1 : op < Op::select ? 2 : 3; }
constexpr bool is_truth_valued(Op op) { return op >= Op::less && op <= Op::either; }

// Nodes only ever get added, and equal nodes are one node.
class Graph {
 public:
  NodeId add(const Node& node);
  NodeId add(Op op, NodeId a = no_node, NodeId b = no_node, NodeId c = no_node) { return add({op, a, b, c}); }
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

 private:
  std::vector<Node> nodes_;
  std::vector<Decimal> constants_;
  std::vector<std::string> parameters_;
  std::map<Node, NodeId> ids_;
  std::map<std::string, NodeId> constant_ids_;
};

}  // namespace fieldscope
