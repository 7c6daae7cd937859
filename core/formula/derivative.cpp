#include "core/formula/derivative.h"

#include <algorithm>

namespace fieldscope {

std::optional<Term> Differentiator::apply_rule(NodeId id) const {
  const Node node = (*graph_)[id];
  const Term zero{graph_};
  const auto slope = [&](NodeId operand) { return operand == no_node ? zero : slopes_.at(operand); };
  if (!slope(node.a) || !slope(node.b) || !slope(node.c)) return std::nullopt;
  const Term f{graph_, id}, a{graph_, node.a}, b{graph_, node.b};
  const Term da = *slope(node.a), db = *slope(node.b), dc = *slope(node.c);
  if (da.is_zero() && db.is_zero() && dc.is_zero()) return zero;
  if (node.op == Op::sign && a.is_real()) return zero;  // The rule says so too, but with 0/0 at the step.

  const int n = node.integer, m = node.denominator;
  const auto k = [&](int value) { return zero.number(value); };
  const Term pi = zero.leaf(Op::pi);
  const std::optional<Term> none;
  switch (node.op) {
#define FS_DERIVATIVE(name, spellings, operands, properties, rule) \
  case Op::name: return rule;
    FS_OPERATIONS(FS_DERIVATIVE)  // NOLINT(bugprone-branch-clone)
#undef FS_DERIVATIVE
  }
  return none;
}

std::optional<Term> Differentiator::operator()(Term root) {
  if (root.is_zero()) return root;
  for (std::vector<NodeId> waiting{root.id}; !waiting.empty();) {
    const NodeId id = waiting.back();
    const size_t before = waiting.size();
    if (!slopes_.contains(id)) {
      for (const NodeId operand : operands_of((*graph_)[id])) {
        if (!slopes_.contains(operand)) waiting.push_back(operand);
      }
      if (waiting.size() > before) continue;
      slopes_[id] = apply_rule(id);
    }
    waiting.pop_back();
  }
  return slopes_[root.id];
}

}  // namespace fieldscope
