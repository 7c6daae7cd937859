// The arithmetic of offsets, as graphs: each operation's f(A + a) - f(A), in a form that never subtracts two nearly
// equal numbers. Capitals are the reference's values, and lower case a pixel's offsets from them.
#pragma once

#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "core/formula/term.h"

namespace fieldscope {

// Its text finishes the sentence "This map cannot go deeper because ...".
struct Unperturbable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Wherever it has an offset, all three use only the operations with Property::offsets.
struct Perturbed {
  Term reference, offset;
  Term pixel;  // Their sum, formed so that it keeps its digits when they nearly cancel.
};

// What bounds the offsets for which a step is nearly linear.
struct Constraint {
  enum class Kind {
    smooth,  // The value may change by only a small share of itself.
    edge,    // It is real, and must keep its sign.
    cut      // It must not cross the negative axis.
  };

  Kind kind;
  NodeId value;

  bool operator==(const Constraint&) const = default;
};

class Perturbation {
 public:
  explicit Perturbation(Graph& graph) : graph_(&graph) {}

  // Any other variable is the same for all pixels.
  void set_offset(Variable variable, Term offset);

  // Throws Unperturbable.
  Perturbed operator()(NodeId id);

  // Of the operations met so far.
  const std::vector<Constraint>& constraints() const { return constraints_; }

 private:
  Perturbed apply(const Node& node, Perturbed a, Perturbed b);
  void require(Constraint::Kind kind, Term value);
  Perturbed number(double value) const;
  Perturbed branch(const Node& node);

  Perturbed product(Perturbed a, Perturbed b);
  Perturbed quotient(Perturbed a, Perturbed b);
  Perturbed squared(Perturbed a);
  Perturbed absolute(Perturbed a);
  Perturbed direction(Perturbed a);
  Perturbed exponential(Perturbed a);
  Perturbed logarithm(Perturbed a);
  Perturbed raised_to(Perturbed a, Perturbed b);
  Perturbed wave(Op op, Perturbed a);
  Perturbed turned(Perturbed a);
  Perturbed root(Perturbed a) { return raised_to(a, number(0.5)); }
  Perturbed area_sine(Perturbed a);
  Perturbed area_tangent(Perturbed a);
  Perturbed compared(Op op, Perturbed a, Perturbed b);
  // These take real values.
  Perturbed floored(Perturbed a);
  Perturbed whole(Op op, Perturbed a);
  Perturbed remainder(Perturbed a, Perturbed b);

  Graph* graph_;
  // Inside a branch, which may be how the formula guards a pole. There a reference that is on the pole gives 0 for
  // its value, so that a pixel beside it has an offset.
  bool is_guarded_ = false;
  std::unordered_map<NodeId, Perturbed> known_, known_guarded_;
  std::vector<Constraint> constraints_;
};

}  // namespace fieldscope
