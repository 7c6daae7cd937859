// Logarithms of expressions that may overflow, in forms that do not.
#pragma once

#include "core/plot/algebra.h"

namespace fieldscope {

// 1 or -1 for a constant that is written as one number or name; otherwise 0.
int constant_sign(const Graph& graph, NodeId id);

class Logarithms {
 public:
  explicit Logarithms(Algebra& algebra) : algebra_(algebra) {}

  // For what is built from exponentials and positive constants, with the same domain; otherwise no_node.
  NodeId of(NodeId id, int depth = 0);
  // Also for gamma and for any power, where what they are taken of is positive. Elsewhere it is undefined.
  NodeId where_positive(NodeId id);

 private:
  NodeId of_sum(NodeId log_a, NodeId log_b);

  Algebra& algebra_;
  std::unordered_map<NodeId, NodeId> known_;
};

}  // namespace fieldscope
