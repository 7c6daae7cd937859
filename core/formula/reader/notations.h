// Rewrites the constructs of other notations as tokens that the grammar has.
#pragma once

#include "core/formula/reader/names.h"

namespace fieldscope {

// Drops LaTeX's equation and align environments, and turns `cases` into a choice. Throws FormulaError.
Tokens without_environments(Tokens tokens);

// Writes SymPy's Eq(a, b), And(a, b), Piecewise((a, c), ...) and their kin with operators, unless they are defined.
Tokens without_sympy_calls(const Tokens& statement, const Names& names);

// "x_{n+1} = f(x_n, x_{n-1})", in any spelling of the steps, as the map "f(z, z_prev)". Anything else is left alone.
Tokens without_recurrence(const Tokens& statement);

}  // namespace fieldscope
