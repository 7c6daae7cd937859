// Rewrites comparisons into ones with zero that intervals can decide. Each result holds at exactly the same points.
#pragma once

#include "core/plot/logarithms.h"

namespace fieldscope {

class ComparisonRewriter {
 public:
  explicit ComparisonRewriter(Algebra& algebra) : algebra_(algebra), logarithms_(algebra) {}

  NodeId comparison(Op op, NodeId left, NodeId right);

 private:
  NodeId with_zero(Op op, NodeId difference);
  NodeId where_defined(NodeId truth, NodeId value);
  NodeId in_logarithms(Op op, NodeId left, NodeId right);
  NodeId sign_form(NodeId id, int depth);
  NodeId zero_set(NodeId id, int depth);
  NodeId zeros_of_every_term(NodeId id, int depth);
  NodeId by_pieces(Op op, NodeId difference, int depth);
  NodeId recentred(NodeId id, Variable variable);

  Algebra& algebra_;
  Logarithms logarithms_;
  std::unordered_map<NodeId, NodeId> sign_forms_, zero_sets_;
  bool is_in_piece_ = false;
  long sign_terms_left_ = 400'000;  // Chains that share long stretches could otherwise take quadratic time.
};

}  // namespace fieldscope
