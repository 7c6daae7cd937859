// Finds the forms of curves and flows among tokens, without reading the expressions in them.
#pragma once

#include <optional>

#include "core/formula/reader/token.h"

namespace fieldscope {

// One statement, without the range and the label that may follow it.
struct GeometryStatement {
  enum class Form {
    other,       // A definition, or a mistake.
    pair,        // (X, Y)
    coordinate,  // x = X
    call,        // segment(P, Q)
    rate,        // x' = F
    initial,     // x(0) = A
    range,       // It has nothing but a range.
  };

  Form form = Form::other;
  std::string name;           // The coordinate, the function called, or a rate's heading in the form dy/dx or y'.
  std::vector<Tokens> parts;  // The pair's two sides, the arguments, or the time and the value.
  Token whole;
  std::optional<Token> range_variable;
  Tokens low, high;
  std::optional<Token> label;  // Spans what is between the quotes.
};

// Throws FormulaError.
std::vector<GeometryStatement> geometry_statements(std::string_view text);

// The first `{=F}` in a label's text from `at` on. The token spans F. Throws FormulaError.
std::optional<Token> next_label_value(std::string_view text, size_t at, const Token& label);

// Text of the same length that the lexer can read, in which each label is blank but for its values. Throws
// FormulaError.
std::string with_only_values_of_labels(std::string_view text);

// The two sides of "(X, Y)".
std::optional<std::vector<Tokens>> sides_of_pair(TokenSpan tokens);

// A token that covers them all.
Token span_of(TokenSpan tokens);

}  // namespace fieldscope
