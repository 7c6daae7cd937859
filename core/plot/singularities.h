// Rewrites 0/0, 0 * infinity and infinity - infinity, near which intervals say nothing however small the box.
// Each result has the value and the domain of the plain operation.
#pragma once

#include "core/plot/logarithms.h"

namespace fieldscope {

class SingularityRewriter {
 public:
  explicit SingularityRewriter(Algebra& algebra) : algebra_(algebra), logarithms_(algebra) {}

  NodeId quotient(NodeId top, NodeId bottom);
  NodeId logarithm(NodeId a);
  NodeId tangent(NodeId angle);
  NodeId power(NodeId base, NodeId exponent);
  NodeId product(NodeId a, NodeId b);
  // `op` is add or subtract.
  NodeId sum(Op op, NodeId a, NodeId b);

 private:
  struct Fraction {
    NodeId top, bottom;
  };
  // The place where the node `variable` has the value `at`.
  struct Place {
    NodeId variable, at;
  };
  // The first derivative that is not zero at a place, and its order.
  struct LeadingTerm {
    NodeId derivative;
    int order;
  };

  bool vanishes(NodeId id, Place place) { return algebra_.is_zero(algebra_.substituted(id, place.variable, place.at)); }
  std::vector<Place> common_zeros(NodeId a, NodeId b);
  std::optional<Place> solved(NodeId part, NodeId value, NodeId variable);
  NodeId nearest_angle(NodeId angle, int quarters);
  NodeId kink_at_pole(Fraction fraction);
  std::vector<Place> likely_zeros(NodeId variable, const std::vector<NodeId>& cone);
  std::optional<LeadingTerm> leading_term(NodeId id, Place place);
  NodeId without_steps(LeadingTerm term, Place place, bool is_spoiled);
  NodeId bounded_near(NodeId whole, Fraction fraction, Place place);
  NodeId bounded_by_lowest_terms(NodeId whole, Fraction fraction, size_t known);
  NodeId bounded_by_logarithms(NodeId whole, Fraction fraction);
  NodeId with_gammas_cancelled(Fraction fraction);
  NodeId with_own_logarithm(NodeId id);
  NodeId times_logarithm_of_pole(NodeId factor, NodeId a);
  NodeId where_positive(NodeId id, NodeId then, NodeId otherwise);

  Algebra& algebra_;
  Logarithms logarithms_;
  std::unordered_map<NodeId, Fraction> fractions_;  // The top and bottom of each quotient or tangent that was returned.
  int kinks_open_ = 0;
};

}  // namespace fieldscope
