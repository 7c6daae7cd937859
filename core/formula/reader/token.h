// The words and signs of a formula, with every notation's spelling of them reduced to one.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/formula/formula.h"

namespace fieldscope {

enum class Sign : u8 {
  end,
  line_break,
  semicolon,
  number,
  word,      // Letters as typed. resolve_names turns each into values and functions.
  value,     // A variable, constant or parameter.
  function,  // Built in, or defined on an earlier line.
  method,    // Python's ".real".

  plus,
  minus,
  plus_minus,
  times,
  over,
  floor_over,
  percent,
  caret,
  bang,
  degree,
  underscore,  // Before a logarithm's base, or a lower limit.
  prime,
  radical,
  fraction,
  called,      // A function whose name counts only before a bracket.
  loop,        // A sum, product or integral, whose brackets follow.
  derivative,  // Its text is the order, and its variable follows.

  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,

  logical_and,
  logical_or,
  logical_not,
  keyword_if,
  keyword_else,
  keyword_where,
  question,
  colon,
  comma,
  arrow,
  at,
  begin_environment,  // LaTeX's. without_environments leaves neither.
  end_environment,
  bar,  // resolve_bars turns each into open_bar, close_bar or logical_or.

  // Each closing bracket comes straight after its opening one.
  open_round,
  close_round,
  open_square,
  close_square,
  open_brace,
  close_brace,
  open_bar,
  close_bar,
  open_floor,
  close_floor,
  open_ceil,
  close_ceil,
};

constexpr bool is_comparison(Sign sign) { return sign >= Sign::less && sign <= Sign::not_equal; }
constexpr bool opens(Sign sign) { return sign >= Sign::open_round && (int(sign) - int(Sign::open_round)) % 2 == 0; }
constexpr bool closes(Sign sign) { return sign >= Sign::open_round && !opens(sign); }
constexpr Sign closer_of(Sign opener) { return static_cast<Sign>(int(opener) + 1); }
constexpr int depth_change(Sign sign) { return opens(sign) ? 1 : closes(sign) ? -1 : 0; }

constexpr bool starts_operand(Sign sign) {
  return (sign >= Sign::number && sign <= Sign::function) || (sign >= Sign::radical && sign <= Sign::derivative) ||
         opens(sign);
}
constexpr bool ends_operand(Sign sign) {
  return (sign >= Sign::number && sign <= Sign::method && sign != Sign::function) || sign == Sign::bang ||
         sign == Sign::degree || closes(sign);
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

struct Token {
  Sign sign = Sign::end;
  size_t begin = 0, end = 0;  // Bytes of the formula's text.
  std::string text;           // Of a number or a name, in ASCII, or of a sign as it was spelled.
  bool whole = false;         // A word that ends where its notation says: "\alpha", "a_{max}".
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

[[noreturn]] inline void refuse(const Token& token, const std::string& message) {
  throw FormulaError(message, token.begin, token.end);
}

// Gives a place to a refusal that has none.
template <class Work>
auto at_place(const Token& token, const Work& work) {
  try {
    return work();
  } catch (const BadInput& error) {
    refuse(token, error.what());
  }
}

[[noreturn]] inline void refuse_nesting(const Token& token) {
  refuse(token, "a formula may be nested at most " + std::to_string(Formula::max_nesting) + " deep");
}

}  // namespace fieldscope
