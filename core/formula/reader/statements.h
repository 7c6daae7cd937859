// Cuts a formula into its lines, and finds the name that a line defines.
#pragma once

#include <optional>

#include "core/formula/reader/token.h"

namespace fieldscope {

// Each statement ends with Sign::end. A line goes on into the next where neither would make sense alone.
std::vector<Tokens> split_statements(Tokens tokens);

// "a =", "f(x, y) =", "def f(x):", or without a name "z ->", "lambda x, y:", "@(x, y)" and "(x, y) =>".
struct Heading {
  std::optional<Token> name;
  Tokens parameters;
  size_t length = 0;  // In tokens.
};

std::optional<Heading> find_heading(TokenSpan statement);

}  // namespace fieldscope
