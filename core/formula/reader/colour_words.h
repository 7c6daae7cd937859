// The names that only colouring formulas have, and where each may stand.
#pragma once

#include <optional>

#include "core/formula/reader/builtins.h"

namespace fieldscope {

const std::vector<std::string>& colour_words();
// `lower` is in lower case.
std::optional<Variable> colour_variable(std::string_view lower);
// mean, least or most, in any letter case; else null.
const Builtin* find_tally(std::string_view name);

// Empty if it has none.
std::string fault_in_colouring(const Graph& graph, NodeId root);

}  // namespace fieldscope
