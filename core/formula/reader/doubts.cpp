#include "core/formula/reader/doubts.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/formula/reader/names.h"

namespace fieldscope {
namespace {

// People write a product as constants and parameters, then variables, then a power of e or a function.
enum class Role { constant, letter, greek, variable, euler, function, other };

Role role_of(const Token& piece, const Names& names) {
  if (piece.sign == Sign::function) return Role::function;
  if (piece.sign != Sign::value || names.is_defined(piece.text)) return Role::other;
  const std::string name = lower_case(piece.text);
  if (name == "e") return Role::euler;
  if (name == "pi" || name == "i") return Role::constant;
  if (name == "x" || name == "y" || name == "z" || name == "t" || name == "theta") return Role::variable;
  return names.is_parameter_letter(piece) ? Role::letter : is_greek(name) ? Role::greek : Role::other;
}

// For factors with no function among them.
bool is_out_of_order(TokenSpan factors, bool has_exponent, const Names& names) {
  std::string letters;
  bool has_greek = false, after_variable = false, after_inner_constant = false;
  for (const Token& factor : factors) {
    const Role role = role_of(factor, names);
    if (role == Role::euler && (&factor != &factors.back() || !has_exponent)) return true;
    if (role == Role::letter && (after_variable || after_inner_constant)) return true;
    if (role == Role::letter) letters += lower_case(factor.text);
    has_greek = has_greek || role == Role::greek;
    after_variable = after_variable || (role == Role::variable && (factor.text != "t" || letters.empty()));
    after_inner_constant = after_inner_constant || (role == Role::constant && !letters.empty());
  }
  const bool is_alphabetical = std::string_view("abcdfghjklmnpqrsuvw").find(letters) != std::string_view::npos;
  return letters.find('o') != std::string::npos || (has_greek && !letters.empty()) ||
         (letters.size() > 2 && !is_alphabetical);
}

// Letters that name a function far more often than a factor.
bool is_usually_a_function(const std::string& name) {
  constexpr std::string_view usual[] = {"f",   "g",   "F",   "H",   "W",     "eta",  "xi",
                                        "psi", "Psi", "Phi", "chi", "delta", "gamma"};
  return std::ranges::count(usual, name) > 0;
}

bool is_plain_value(const Token& token, const Names& names) {
  return token.sign == Sign::value && !names.is_defined(token.text);
}

bool is_d(const Token& token, const Names& names) { return token.text == "d" && is_plain_value(token, names); }

bool is_whole_number(const Token& token) {
  return token.sign == Sign::number && std::ranges::all_of(token.text, is_digit);
}

void find_calls(TokenSpan tokens, const Names& names, std::vector<FormulaDoubt>& doubts) {
  for (size_t at = 0; at + 3 < tokens.size(); ++at) {
    const Token& name = tokens[at];
    if (!is_plain_value(name, names) || tokens[at + 1].sign != Sign::open_round) continue;
    if (name.text.starts_with("J_") || name.text == "J0" || name.text == "J1" || name.text == "Y_0") {
      doubts.push_back(
          {std::format("{0}(...) is read as a product here; write bessel{1}(n, ...) for Bessel's function, or "
                       "{0}*(...) if a product is meant",
                       name.text, name.text[0] == 'J' ? 'j' : 'y'),
           name.begin, name.end});
      continue;
    }
    // A product has no need of brackets round one name.
    const bool holds_one_name = (tokens[at + 2].sign == Sign::value || tokens[at + 2].sign == Sign::number) &&
                                tokens[at + 3].sign == Sign::close_round;
    if (!holds_one_name && !is_usually_a_function(name.text)) continue;
    doubts.push_back({std::format("'{0}' is not a known function, so {0}(...) is read as a product; write {0}*(...) if "
                                  "that is meant",
                                  name.text),
                      name.begin, name.end});
  }
}

void find_derivatives(TokenSpan tokens, const Names& names, std::vector<FormulaDoubt>& doubts) {
  const Token* upper = nullptr;
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (!is_d(tokens[at], names)) continue;
    const auto before = [&](size_t count) { return at >= count ? tokens[at - count].sign : Sign::end; };
    const bool is_alone_in_brackets =
        opens(before(1)) && (closes(tokens[at + 2].sign) || tokens[at + 2].sign == Sign::caret);
    const bool is_below = before(1) == Sign::over ||
                          (is_alone_in_brackets && (before(2) == Sign::over || before(2) == Sign::close_brace));
    if (upper != nullptr && is_below && tokens[at + 1].sign == Sign::value) {
      doubts.push_back({"this d is read as a parameter; for a derivative, write d/dx before the expression",
                        upper->begin, tokens[at + 1].end});
    }
    upper = &tokens[at];
  }
}

// Elsewhere a decimal comma gives the wrong number of arguments, and is refused.
void find_decimal_commas(TokenSpan tokens, std::vector<FormulaDoubt>& doubts) {
  std::vector<bool> any_count_fits{false};  // For each open bracket.
  for (size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (opens(token.sign)) {
      const Builtin* called =
          at > 0 && tokens[at - 1].sign == Sign::function ? find_function(tokens[at - 1].text) : nullptr;
      any_count_fits.push_back(called != nullptr ? called->most > called->fewest && called->conditions == 0
                                                 : token.sign == Sign::open_brace);
    }
    if (closes(token.sign) && any_count_fits.size() > 1) any_count_fits.pop_back();
    if (token.sign == Sign::colon) any_count_fits.back() = false;
    if (token.sign != Sign::comma || !any_count_fits.back()) continue;
    const Token &whole = tokens[at - 1], &fraction = tokens[at + 1];
    const bool is_exponent = at > 1 && tokens[at - 2].sign == Sign::caret;
    if (is_whole_number(whole) && is_whole_number(fraction) && fraction.begin == token.end && !is_exponent) {
      doubts.push_back({std::format("'{0},{1}' is read as two values; write {0}.{1} for one, or {0}, {1} for two",
                                    whole.text, fraction.text),
                        whole.begin, fraction.end});
    }
  }
}

}  // namespace

bool looks_like_a_word(TokenSpan pieces, const Token& next, const Names& names) {
  if (pieces.size() < 2) return false;
  if (pieces.size() == 2 && pieces[0].text.size() + pieces[1].text.size() == 2) {
    // "zn" and "zr" are steps and parts of z; "Ai(x)" and "Ei(x)" are functions.
    const bool is_capital = pieces[0].text != lower_case(pieces[0].text);
    return (pieces[0].text == "z" && names.is_parameter_letter(pieces[1])) ||
           (is_capital && pieces[1].text == "i" && next.sign == Sign::open_round);
  }
  if (pieces.back().sign == Sign::function && next.sign == Sign::minus) return true;
  for (size_t first = 0, at = 0; at <= pieces.size(); ++at) {
    if (at < pieces.size() && pieces[at].sign != Sign::function) continue;
    const TokenSpan factors = pieces.subspan(first, at - first);
    if (is_out_of_order(factors, at == pieces.size() && next.sign == Sign::caret, names)) return true;
    // Many words hold "re" or "im", and the part of a real parameter is of no use.
    const std::string function = first > 0 ? lower_case(pieces[first - 1].text) : "";
    if ((function == "re" || function == "im") && !factors.empty() && names.is_parameter_letter(factors[0]))
      return true;
    first = at + 1;
  }
  return false;
}

FormulaDoubt doubt_about_word(const Token& word, TokenSpan pieces) {
  std::string product;
  for (const Token& piece : pieces) {
    product += piece.text + (&piece == &pieces.back() ? "" : piece.sign == Sign::function ? " " : "*");
  }
  return {std::format("{} is not a known name, so it is read as {}; define it on an earlier line, or write the * if "
                      "that is meant",
                      quoted_excerpt(word.text), product),
          word.begin, word.end};
}

std::vector<FormulaDoubt> doubts_about_phrases(TokenSpan tokens, const Names& names) {
  std::vector<FormulaDoubt> doubts;
  find_derivatives(tokens, names, doubts);
  find_calls(tokens, names, doubts);
  find_decimal_commas(tokens, doubts);
  return doubts;
}

}  // namespace fieldscope
