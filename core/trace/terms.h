// Makes, from a scene's formulas, the expressions whose zeros are sought.
#pragma once

#include <optional>

#include "core/formula/term.h"
#include "core/scene/scene.h"

namespace fieldscope {

// A copy in `graph`, in which each parameter is the number that the scene gives it.
Term with_values(Graph& graph, const Graph& source, NodeId root, const Scene& scene);

// With x and y replaced, both at once.
Term substituted(Term root, Term x, Term y);

// A parametric curve's coordinate, with x in the place of t.
Term with_x_for_time(Term root);

bool depends_on(Term root, Variable variable);

// Nothing if it has no derivative that enclosures can evaluate.
std::optional<Term> slope_of(Term root, Variable variable);

// A product is zero where one of its factors is, provided that the rest of it is defined there.
struct Factor {
  Term base;                 // Without its powers, which would hide a change of sign.
  std::vector<Term> others;  // That rest.
};

std::vector<Factor> factors_of(Term product);

}  // namespace fieldscope
