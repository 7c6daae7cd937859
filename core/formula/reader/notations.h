// Rewrites the constructs of other notations as tokens that the grammar has.
#pragma once

#include <optional>

#include "core/formula/reader/names.h"

namespace fieldscope {

// Drops LaTeX's equation and align environments, and turns `cases` into a choice. Throws FormulaError.
Tokens without_environments(Tokens tokens);

// Writes SymPy's Eq(a, b), And(a, b), Piecewise((a, c), ...) and their kin with operators, unless they are defined.
Tokens without_sympy_calls(const Tokens& statement, const Names& names);

// "x_{n+1} = f(x_n, x_{n-1})", in any spelling of the steps, as the map "f(z, z_prev)". Anything else is left alone.
Tokens without_recurrence(const Tokens& statement);

// A map of the plane that ends in "(F, G)", "x' = F; y' = G", "x_{n+1} = F; y_{n+1} = G" or "x = F, y = G" gets
// "(F) + i (G)" in place of that. Anything else is left alone.
std::vector<Tokens> with_parts_joined(std::vector<Tokens> statements);

// Marks d/dx, and writes sums, products and integrals as calls with a Sign::loop. Throws FormulaError.
Tokens with_calculus_signs(TokenSpan statement, const Names& names);

// "sum", "product" or "integral", or nothing.
std::string_view loop_called(std::string_view name);
// Says how to write one.
[[noreturn]] void refuse_loop(const Token& sign);

struct DerivativeSign {
  Token upper, lower, variable;  // In d/dx: "d", "dx" and "x".
  std::optional<Token> rest;     // What runs on in the same word, as in d/dxsin(x).
  std::string order;
  size_t length = 0;  // In tokens.
};

std::optional<DerivativeSign> derivative_sign_at(TokenSpan tokens, size_t at);

}  // namespace fieldscope
