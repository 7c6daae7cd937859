// What someone means by the text in a formula's row, where nothing says which kind of layer it is for.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/formula/formula.h"

namespace fieldscope {

enum class Meaning {
  relation,  // It has = or <.
  geometry,  // Curves, points or a flow.
  graph,     // A real expression in x alone.
  field,     // Any other expression. It may be the first half of an equation.
  map,       // An expression in z, and in c or the previous z.
};

// Throws FormulaError.
Meaning meaning_of(std::string_view text);

// The relation y = text, for a text that means a graph.
std::string as_graph(std::string_view text);

// What a plot or the like is given for the text, if that means geometry, or a relation or a graph with an x or a y.
std::optional<std::string> as_curve(std::string_view text);

bool parses_as(std::string_view text, Dialect dialect);
// Whether it can be drawn both as a field and as the curve on which that is 0.
bool is_real_expression(std::string_view text);

}  // namespace fieldscope
