#include <algorithm>

#include "core/formula/reader/notations.h"
#include "core/formula/reader/spellings.h"
#include "core/formula/reader/statements.h"

namespace fieldscope {
namespace {

// For each opening bracket, whether it holds a comma of its own.
std::vector<bool> find_lists(const Tokens& tokens) {
  std::vector<bool> is_list(tokens.size());
  std::vector<size_t> open;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (opens(tokens[at].sign)) open.push_back(at);
    if (open.empty()) continue;
    if (tokens[at].sign == Sign::comma) is_list[open.back()] = true;
    if (closes(tokens[at].sign)) open.pop_back();
  }
  return is_list;
}

}  // namespace

// "Eq(a, b)" becomes "((a) = (b))". Piecewise's commas become "else", and those of its pairs "if".
Tokens without_sympy_calls(const Tokens& statement, const Names& names) {
  const std::vector<bool> is_list = find_lists(statement);
  const auto heading = find_heading(statement);
  const std::string being_defined = heading && heading->name ? heading->name->text : "";
  Tokens result;
  std::vector<Sign> joiners{Sign::comma};  // What a comma stands for in each open bracket.
  for (size_t at = 0; at < statement.size(); ++at) {
    const Token& token = statement[at];
    const auto add = [&](std::initializer_list<Sign> signs) {
      for (const Sign sign : signs) result.push_back({sign, token.begin, token.end});
    };
    const auto* call = std::ranges::find(spellings::sympy_calls, token.text, &spellings::OfSign::text);
    // Without a comma, "Le(x)" is a product and "And (x > 0)" an operator.
    const bool is_call = call != std::end(spellings::sympy_calls) && statement[at + 1].sign == Sign::open_round &&
                         (is_list[at + 1] || call->sign == Sign::keyword_else) && token.text != being_defined &&
                         !names.is_defined(token.text);
    const Sign joiner = joiners.back();
    if (is_call) {
      ++at;
      joiners.push_back(call->sign);
      add({Sign::open_round});
      if (call->sign != Sign::keyword_else) add({Sign::open_round});
    } else if (opens(token.sign)) {
      joiners.push_back(joiner == Sign::keyword_else ? Sign::keyword_if : Sign::comma);
      result.push_back(token);
    } else if (closes(token.sign) && joiners.size() > 1) {
      joiners.pop_back();
      result.push_back(token);
      if (joiner != Sign::comma && joiner != Sign::keyword_if && joiner != Sign::keyword_else) add({Sign::close_round});
    } else if (token.sign != Sign::comma || joiner == Sign::comma) {
      result.push_back(token);
    } else if (joiner == Sign::keyword_else) {
      add({joiner});
    } else if (joiner == Sign::keyword_if && statement[at + 1].text == "True") {
      ++at;
    } else {
      add({Sign::close_round, joiner, Sign::open_round});
    }
  }
  return result;
}

}  // namespace fieldscope
