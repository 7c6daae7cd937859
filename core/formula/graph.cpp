#include "core/formula/graph.h"

#include <algorithm>

namespace fieldscope {

NodeId Graph::add(const Node& node) {
  const auto [entry, is_new] = ids_.try_emplace(node, static_cast<NodeId>(nodes_.size()));
  if (is_new) {
    const bool keeps_real = has_any(node.op, Property::keeps_real) &&
                            std::ranges::all_of(operands_of(node), [&](NodeId id) { return is_real(id); });
    const auto own = Variable(node.integer);
    const bool is_bound = node.op == Op::variable && is_index(own);
    const bool is_measure = node.op == Op::variable && own >= Variable::count && own < Variable::first_free;
    is_real_.push_back(keeps_real || is_measure || has_any(node.op, Property::real) || node.is(Variable::x) ||
                       node.is(Variable::y) || node.is(Variable::iter) ||
                       (is_bound && own < index_variable(IndexNumbers::first_continuous)));
    const auto free_in = [&](NodeId id) { return id == no_node ? 0 : free_indices(id); };
    const u32 in_body = is_loop(node.op) ? free_in(node.c) & ~index_bit(own) : free_in(node.c);
    free_indices_.push_back(is_bound ? index_bit(own) : free_in(node.a) | free_in(node.b) | in_body);
    nodes_.push_back(node);
  }
  return entry->second;
}

NodeId Graph::add_from(const Graph& source, const Node& node) {
  if (node.op == Op::constant) return constant(source.constants()[node.integer]);
  return node.op == Op::parameter ? parameter(source.parameters()[node.integer]) : add(node);
}

NodeId Graph::constant(const Decimal& value) {
  const auto [entry, is_new] = constant_ids_.try_emplace(value.text());
  if (is_new) {
    entry->second = add({.op = Op::constant, .integer = static_cast<std::int32_t>(constants_.size())});
    constants_.push_back(value);
  }
  return entry->second;
}

NodeId Graph::parameter(std::string_view name) {
  const auto index = static_cast<size_t>(std::ranges::find(parameters_, name) - parameters_.begin());
  if (index == parameters_.size()) parameters_.emplace_back(name);
  return add({.op = Op::parameter, .integer = static_cast<std::int32_t>(index)});
}

std::vector<NodeId> Graph::reachable(std::span<const NodeId> roots) const {
  std::vector<bool> needed(nodes_.size());
  for (const NodeId root : roots) needed[root] = true;
  std::vector<NodeId> found;
  for (auto id = static_cast<NodeId>(nodes_.size()); id-- > 0;) {
    if (!needed[id]) continue;
    found.push_back(id);
    for (const NodeId operand : {nodes_[id].a, nodes_[id].b, nodes_[id].c}) {
      if (operand != no_node) needed[operand] = true;
    }
  }
  std::ranges::reverse(found);
  return found;
}

bool Graph::uses(NodeId root, Op op) const {
  return std::ranges::any_of(reachable({&root, 1}), [&](NodeId id) { return nodes_[id].op == op; });
}

bool Graph::uses(NodeId root, Variable variable) const {
  return std::ranges::any_of(reachable({&root, 1}), [&](NodeId id) { return nodes_[id].is(variable); });
}

}  // namespace fieldscope
