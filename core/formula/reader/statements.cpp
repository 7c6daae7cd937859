#include "core/formula/reader/statements.h"

#include <algorithm>
#include <set>

namespace fieldscope {
namespace {

bool is_separator(const Token& token) { return token.sign <= Sign::semicolon; }

bool is_declaration(const Token& token) {
  constexpr std::string_view words[] = {"const",  "constexpr", "let", "var", "auto",
                                        "double", "float",     "int", "def", "function"};
  return token.sign == Sign::word && std::ranges::find(words, token.text) != std::end(words);
}

bool is_word(const Token& token, std::string_view text) { return token.sign == Sign::word && token.text == text; }

// Whether `line`, which follows a line break, goes on from `statement`.
bool continues(const Tokens& statement, TokenSpan line, const std::set<std::string>& defined) {
  const Sign last = statement.back().sign, first = line.front().sign;
  if (!ends_operand(last) && last != Sign::bar) return true;
  if (first != Sign::minus) {
    return !starts_operand(first) && first != Sign::bar && first != Sign::bang && first != Sign::logical_not &&
           first != Sign::at && !(first == Sign::keyword_if && line[1].sign == Sign::open_round);
  }
  // After definitions, a last line that uses them or compares is the formula itself.
  const auto line_end = std::ranges::find_if(line, is_separator);
  const auto after = std::find_if_not(line_end, line.end(), is_separator);
  if (after != line.end() || defined.empty()) return true;
  return std::none_of(line.begin(), line_end, [&](const Token& token) {
    return is_comparison(token.sign) || defined.contains(token.text) ||
           (token.sign == Sign::word && std::ranges::any_of(token.text, [&](char c) { return defined.contains({c}); }));
  });
}

bool take(TokenSpan tokens, size_t& at, Sign sign) {
  if (tokens[at].sign != sign) return false;
  ++at;
  return true;
}

// Reads "x, y" from `at` on.
bool take_parameters(TokenSpan tokens, size_t& at, Tokens& parameters) {
  for (;; ++at) {
    if (tokens[at].sign != Sign::word) return false;
    parameters.push_back(tokens[at++]);
    if (tokens[at].sign != Sign::comma) return true;
  }
}

bool take_bracketed_parameters(TokenSpan tokens, size_t& at, Tokens& parameters) {
  return take(tokens, at, Sign::open_round) && take_parameters(tokens, at, parameters) &&
         take(tokens, at, Sign::close_round);
}

// The heading of a function without a name.
std::optional<Heading> find_lambda(TokenSpan tokens, size_t at) {
  Heading heading;
  bool found = false;
  if (tokens[at].sign == Sign::at) {
    found = take_bracketed_parameters(tokens, ++at, heading.parameters);
  } else if (is_word(tokens[at], "lambda") && tokens[at + 1].sign == Sign::word) {
    ++at;
    found = take_parameters(tokens, at, heading.parameters) && take(tokens, at, Sign::colon);
  } else {
    found = (tokens[at].sign == Sign::word ? take_parameters(tokens, at, heading.parameters)
                                           : take_bracketed_parameters(tokens, at, heading.parameters)) &&
            take(tokens, at, Sign::arrow);
  }
  heading.length = at;
  return found ? std::optional(heading) : std::nullopt;
}

}  // namespace

std::vector<Tokens> split_statements(Tokens tokens) {
  std::vector<Tokens> statements;
  Tokens statement;
  std::set<std::string> defined;
  int depth = 0;
  bool declares = false, has_body = false;
  for (size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (!is_separator(token)) {
      if (is_declaration(token) && tokens[at + 1].sign == Sign::word) {
        declares = true;
        continue;
      }
      if (is_word(token, "return")) continue;
      // "double f(double x) { return x; }" is "f(x) = {x}".
      if (declares && depth == 0 && token.sign == Sign::open_brace && !statement.empty() &&
          statement.back().sign == Sign::close_round && !has_body) {
        has_body = true;
        statement.push_back({Sign::equal, token.begin, token.end});
      }
      if (token.sign == Sign::equal && depth == 0 && !statement.empty() && statement[0].sign == Sign::word &&
          statement[0].text != "x" && statement[0].text != "y" && (statement.size() == 1 || opens(statement[1].sign))) {
        defined.insert(statement[0].text);
      }
      has_body = has_body || (depth == 0 && token.sign == Sign::equal);
      depth += depth_change(token.sign);
      statement.push_back(std::move(token));
      continue;
    }
    if (statement.empty()) continue;
    if (token.sign == Sign::semicolon && declares && depth > 0) continue;
    if (token.sign == Sign::line_break) {
      if (depth > 0 || is_separator(tokens[at + 1])) continue;
      if (continues(statement, TokenSpan(tokens).subspan(at + 1), defined)) continue;
    }
    statement.push_back({Sign::end, statement.back().end, statement.back().end});
    statements.push_back(std::move(statement));
    statement.clear();
    declares = has_body = false;
    depth = 0;
  }
  return statements;
}

std::optional<Heading> find_heading(TokenSpan statement) {
  if (auto lambda = find_lambda(statement, 0)) return lambda;
  if (statement[0].sign != Sign::word) return {};
  Heading heading{statement[0]};
  size_t at = 1;
  const bool is_function = statement[at].sign == Sign::open_round;
  if (is_function && !take_bracketed_parameters(statement, at, heading.parameters)) return {};
  const Sign sign = statement[at].sign;
  if (sign != Sign::equal && sign != Sign::colon && sign != Sign::arrow) return {};
  if (auto lambda = is_function ? std::nullopt : find_lambda(statement, at + 1)) {
    lambda->name = heading.name;
    return lambda;
  }
  if (sign == Sign::colon && !is_function) return {};
  heading.length = at + 1;
  return heading;
}

}  // namespace fieldscope
