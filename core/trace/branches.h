// Takes a layer's curve apart into branches, each of which has one equation or one parametrisation.
#pragma once

#include "core/trace/box_function.h"
#include "core/trace/terms.h"

namespace fieldscope {

struct Branch {
  // The point (x, y) for each value of a parameter, which these terms call x.
  struct Path {
    std::array<Term, 2> point;
    std::optional<int> axis;  // Of a graph: the coordinate that is the parameter.
    Span range{};             // Of any other's parameter.
  };

  std::optional<Term> level;  // Zero along the branch. Only a parametric curve has none.
  std::optional<Path> path;   // Only an implicit curve has none.
  // Conditions in x and y: it is drawn where all of the first hold, and none of the second.
  std::vector<Term> within, outside;
};

// The curves of the layer, and the edges of its regions. None if it is of another kind, hidden, or cannot be read.
std::vector<Branch> branches_of(const Layer& layer, const Scene& scene, Graph& graph);

// Tests whether points of a branch's equation are drawn.
class Restriction {
 public:
  explicit Restriction(const Branch& branch);

  bool surely_allows(const PlaneBox& box) const;

 private:
  std::vector<BoxFunction> within_, outside_;
};

}  // namespace fieldscope
