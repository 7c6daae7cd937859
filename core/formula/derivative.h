// Differentiates a graph, by the rules in the table of operations.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "core/formula/term.h"

namespace fieldscope {

// The rate at which nodes change as `variable`, which may be any node, moves at the rate `direction`. That has a
// meaning also for conj, abs and the like, which have no complex derivative. It holds away from steps and cuts.
class Differentiator {
 public:
  // Is given each node and the slope that its rule gives, and returns the slope to use.
  using Amendment = std::function<Term(Differentiator&, Term, Term)>;

  Differentiator(Term variable, Term direction, Amendment amend = {})
      : amend_(std::move(amend)), graph_(variable.graph), slopes_{{variable.id, direction}} {}

  // Nothing if an operation on the way has no derivative. Its cost does not grow with the rest of the graph.
  std::optional<Term> operator()(Term root);

 private:
  std::optional<Term> apply_rule(NodeId id) const;
  // `of_from`, `of_to` and `of_body` are the slopes of its operands.
  Term slope_of_loop(NodeId id, Term of_from, Term of_to, Term of_body) const;

  Amendment amend_;
  Graph* graph_;
  std::unordered_map<NodeId, std::optional<Term>> slopes_;
};

inline std::optional<Term> derivative(Term root, Term variable) {
  return Differentiator(variable, variable.number(1))(root);
}

}  // namespace fieldscope
