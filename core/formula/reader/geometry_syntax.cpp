#include "core/formula/reader/geometry_syntax.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/formula/reader/lexer.h"
#include "core/formula/reader/notations.h"
#include "core/formula/reader/statements.h"

namespace fieldscope {
namespace {

using Form = GeometryStatement::Form;

// The lexer knows no quotes, so each label gives way to a digit, by whose place it is found again.
struct Unquoted {
  std::string text;
  std::map<size_t, Token> labels;

  explicit Unquoted(std::string_view typed) : text(typed) {
    for (size_t at = 0; (at = text.find_first_of("\"#", at)) != std::string::npos;) {
      if (text[at] == '#') {
        at = text.find('\n', at);
        continue;
      }
      const size_t close = text.find('"', at + 1);
      if (close == std::string::npos) throw FormulaError("this label has no closing quote", at, text.size());
      std::fill_n(&text[at], close + 1 - at, ' ');
      text[at + 1] = '0';
      labels[at + 1] = {Sign::word, at + 1, close};
      at = close + 1;
    }
  }
};

// Cuts at the signs that `cuts` accepts, outside all brackets.
std::vector<Tokens> cut_at(TokenSpan tokens, bool (*cuts)(Sign), std::vector<Sign>* signs = nullptr) {
  std::vector<Tokens> parts(1);
  int depth = 0;
  for (const Token& token : tokens) {
    if (depth == 0 && cuts(token.sign)) {
      parts.emplace_back();
      if (signs != nullptr) signs->push_back(token.sign);
    } else {
      parts.back().push_back(token);
    }
    depth += depth_change(token.sign);
  }
  return parts;
}

bool is_comma(Sign sign) { return sign == Sign::comma; }
bool is_equals(Sign sign) { return sign == Sign::equal; }
bool is_lone_word(TokenSpan tokens) { return tokens.size() == 1 && tokens[0].sign == Sign::word; }
bool is_axis_word(const Token& token) { return token.sign == Sign::word && (token.text == "x" || token.text == "y"); }

// Where the bracket opens that the last token closes.
std::optional<size_t> last_group(TokenSpan tokens, Sign opener) {
  if (tokens.empty() || tokens.back().sign != closer_of(opener)) return {};
  int depth = 0;
  for (size_t at = tokens.size(); at-- > 0;) {
    depth += depth_change(tokens[at].sign);
    if (depth == 0) return tokens[at].sign == opener ? std::optional(at) : std::nullopt;
  }
  return {};
}

TokenSpan inside_group(TokenSpan tokens, size_t opener) {
  return tokens.subspan(opener + 1, tokens.size() - opener - 2);
}

// "0 < t < 1", "t > 0" and the like, in t or x.
bool read_typed_range(TokenSpan tokens, GeometryStatement& statement) {
  const auto is_choice = [](Sign sign) { return sign == Sign::colon || sign == Sign::comma; };
  std::vector<Sign> signs;
  std::vector<Tokens> sides = cut_at(tokens, is_comparison, &signs);
  if (signs.empty() || signs.size() > 2 || cut_at(tokens, is_choice).size() > 1) return false;
  if (std::ranges::any_of(sides, &Tokens::empty)) return false;
  if (std::ranges::all_of(signs, [](Sign sign) { return sign == Sign::greater || sign == Sign::greater_equal; })) {
    std::ranges::reverse(sides);
  } else if (!std::ranges::all_of(signs, [](Sign sign) { return sign == Sign::less || sign == Sign::less_equal; })) {
    return false;
  }
  const auto is_variable = [](const Tokens& side) {
    return is_lone_word(side) && (side[0].text == "t" || side[0].text == "x");
  };
  if (sides.size() == 2) sides.emplace(is_variable(sides[0]) ? sides.begin() : sides.end());
  if (!is_variable(sides[1])) return false;
  statement.low = sides[0];
  statement.range_variable = sides[1][0];
  statement.high = sides[2];
  return true;
}

// "dy/dx" for that and for its LaTeX, and "y'" for that and for "y'(x)". Empty for anything else.
std::string rate_heading(TokenSpan tokens) {
  std::string heading;
  for (const Token& token : tokens) {
    if (token.sign == Sign::word || token.sign == Sign::open_round || token.sign == Sign::close_round) {
      heading += token.text;
    } else if (token.sign == Sign::prime) {
      heading += '\'';
    } else if (token.sign == Sign::over || (token.sign == Sign::open_brace && !heading.empty())) {
      heading += '/';
    } else if (token.sign != Sign::fraction && token.sign != Sign::open_brace && token.sign != Sign::close_brace) {
      return "";
    }
  }
  if (heading.ends_with("'(t)") || heading.ends_with("'(x)")) heading.resize(heading.size() - 3);
  constexpr std::string_view known[] = {"x'", "y'", "x''", "y''", "dx/dt", "dy/dt", "dy/dx"};
  return std::ranges::count(known, heading) > 0 ? heading : "";
}

void find_form(TokenSpan tokens, const std::set<std::string>& defined, GeometryStatement& statement) {
  const auto found = [&](Form form, std::string name, std::vector<Tokens> parts) {
    statement.form = form;
    statement.name = std::move(name);
    statement.parts = std::move(parts);
  };
  if (tokens.empty()) return found(statement.range_variable ? Form::range : Form::other, "", {});
  if (const auto sides = sides_of_pair(tokens)) return found(Form::pair, "", *sides);
  constexpr std::string_view calls[] = {"segment", "arrow", "label", "cobweb", "grid"};
  const std::string& first = tokens[0].text;
  if (last_group(tokens, Sign::open_round) == 1 && std::ranges::count(calls, first) > 0 && !defined.contains(first))
    return found(Form::call, first, cut_at(inside_group(tokens, 1), is_comma));
  const std::vector<Tokens> sides = cut_at(tokens, is_equals);
  if (sides.size() != 2 || sides[0].empty()) return;
  if (const std::string heading = rate_heading(sides[0]); !heading.empty())
    return found(Form::rate, heading, {sides[1]});
  if (!is_axis_word(tokens[0])) return;
  if (sides[0].size() == 1) return found(Form::coordinate, first, {sides[1]});
  if (last_group(sides[0], Sign::open_round) != 1) return;
  const TokenSpan time = inside_group(sides[0], 1);
  if (is_lone_word(time) && time[0].text == "t") return found(Form::coordinate, first, {sides[1]});
  found(Form::initial, first, {Tokens(time.begin(), time.end()), sides[1]});
}

GeometryStatement statement_from(TokenSpan tokens, const Unquoted& source, const std::set<std::string>& defined) {
  GeometryStatement statement{.whole = span_of(tokens)};
  const auto label_at = [&](TokenSpan part) {
    const auto label = part.empty() ? source.labels.end() : source.labels.find(part.back().begin);
    if (label != source.labels.end()) statement.label = label->second;
    return label != source.labels.end();
  };
  const bool ends_in_label = label_at(tokens);
  if (ends_in_label) tokens = tokens.first(tokens.size() - 1);
  if (const auto brace = last_group(tokens, Sign::open_brace)) {
    if (read_typed_range(inside_group(tokens, *brace), statement)) tokens = tokens.first(*brace);
  } else if (read_typed_range(tokens, statement)) {
    tokens = {};
  }
  if (!ends_in_label && label_at(tokens)) tokens = tokens.first(tokens.size() - 1);
  find_form(tokens, defined, statement);
  if (statement.form == Form::call && statement.parts.back().size() == 1 && label_at(statement.parts.back()))
    statement.parts.pop_back();
  return statement;
}

}  // namespace

Token span_of(TokenSpan tokens) {
  if (tokens.empty()) return {};
  return {Sign::end, std::ranges::min(tokens, {}, &Token::begin).begin, std::ranges::max(tokens, {}, &Token::end).end};
}

std::optional<Token> next_label_value(std::string_view text, size_t at, const Token& label) {
  const size_t open = text.substr(0, label.end).find("{=", at);
  if (open == std::string_view::npos) return {};
  size_t end = open + 1;
  for (int depth = 1; depth > 0; ++end) {
    if (end == label.end) throw FormulaError("this value has no closing brace", open, end);
    depth += text[end] == '{' ? 1 : text[end] == '}' ? -1 : 0;
  }
  return Token{Sign::end, open + 2, end - 1};
}

std::string with_only_values_of_labels(std::string_view text) {
  Unquoted source(text);
  for (const auto& [place, label] : source.labels) {
    for (auto value = next_label_value(text, place, label); value; value = next_label_value(text, value->end, label)) {
      const size_t length = value->end - value->begin;
      source.text.replace(value->begin - 1, length + 2, "(" + std::string(text.substr(value->begin, length)) + ")");
    }
  }
  return std::move(source.text);
}

std::optional<std::vector<Tokens>> sides_of_pair(TokenSpan tokens) {
  if (last_group(tokens, Sign::open_round) != 0) return {};
  std::vector<Tokens> sides = cut_at(inside_group(tokens, 0), is_comma);
  const auto compares = [](const Tokens& side) { return cut_at(side, is_comparison).size() > 1; };
  if (sides.size() != 2 || std::ranges::all_of(sides, compares)) return {};
  return sides;
}

std::vector<GeometryStatement> geometry_statements(std::string_view text) {
  const Unquoted source(text);
  std::vector<GeometryStatement> statements;
  std::set<std::string> defined;
  for (const Tokens& line : split_statements(without_environments(tokenise(source.text)))) {
    for (const Tokens& tokens : cut_at(TokenSpan(line).first(line.size() - 1), is_comma)) {
      if (tokens.empty()) continue;
      statements.push_back(statement_from(tokens, source, defined));
      if (statements.back().form == Form::other) defined.insert(tokens[0].text);
    }
  }
  return statements;
}

}  // namespace fieldscope
