// Writes how a formula was read as LaTeX, with its own names, functions and statements.
#pragma once

#include <string>
#include <vector>

#include "core/formula/formula.h"

namespace fieldscope {

// One for each statement; what would be too long to read is left out, with dots in its place. Throws FormulaError.
std::vector<std::string> reading_in_latex(std::string_view text, Dialect dialect, std::string_view start = {});

// "theta_1" as "\theta_{1}".
std::string name_in_latex(std::string_view name);

}  // namespace fieldscope
