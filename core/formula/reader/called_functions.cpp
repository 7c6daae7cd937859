#include "core/formula/reader/called_functions.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "core/base/text.h"
#include "core/formula/reader/lexer.h"
#include "core/formula/reader/notations.h"
#include "core/formula/reader/typed_derivative.h"
#include "core/math/bessel.h"

namespace fieldscope {
namespace {

constexpr int highest_lambert_branch = 1000;

std::optional<double> written_number(const Builder& b, NodeId id) {
  const bool is_negated = b[id].op == Op::negate;
  const Node size = is_negated ? b[b[id].a] : b[id];
  if (size.op != Op::constant) return {};
  return b.graph().constants()[size.integer].to_double() * (is_negated ? -1 : 1);
}

NodeId numbered_call(Builder& b, Op op, NodeId operand, NodeId number, int least, int most, std::string_view what) {
  const auto value = written_number(b, number);
  if (!value || *value != std::floor(*value) || *value < least || *value > most)
    throw BadInput(std::format("{} must be written as a whole number from {} to {}", what, least, most));
  return b.make({.op = op, .a = operand, .integer = static_cast<int>(*value)});
}

template <Op Kind, int Order>
NodeId bessel_of(Builder& b, Arguments u) {
  if (std::abs(written_number(b, u[Order]).value_or(0)) > highest_bessel_order)
    throw BadInput(std::format("a Bessel function's order may be at most {}", highest_bessel_order));
  const auto is_complex = [&](NodeId id) { return b[id].is(Variable::z) || b[id].op == Op::imaginary_unit; };
  if (!b.graph().is_real(u[Order]) && std::ranges::any_of(b.nodes_under(u[Order]), is_complex))
    throw BadInput("a Bessel function's order must be real, and comes first: besselj(n, z)");
  return b.make(Kind, u[Order], u[1 - Order]);
}

// SciPy puts the branch last, and MATLAB first.
NodeId lambert_of(Builder& b, Arguments u) {
  if (u.size() == 1) return b.make(Op::lambertw, u[0]);
  const size_t branch = written_number(b, u[1]) ? 1 : 0;
  return numbered_call(b, Op::lambertw, u[1 - branch], u[branch], -highest_lambert_branch, highest_lambert_branch,
                       "the branch of lambertw");
}

NodeId polygamma_of(Builder& b, Arguments u) {
  return numbered_call(b, Op::polygamma, u[1], u[0], 0, max_derivative_order, "the order of polygamma");
}

constexpr Builtin called_functions[] = {
    {"besselj", Op::besselj, 2, 2, bessel_of<Op::besselj, 0>},
    {"bessely", Op::bessely, 2, 2, bessel_of<Op::bessely, 0>},
    {"J", Op::besselj, 2, 2, bessel_of<Op::besselj, 1>},
    {"Y", Op::bessely, 2, 2, bessel_of<Op::bessely, 1>},
    {"zeta", Op::zeta},
    {"sinc", Op::sinc},
    {"lambertw", Op::lambertw, 1, 2, lambert_of},
    {"polygamma", Op::polygamma, 2, 2, polygamma_of},
    {"digamma", Op::polygamma},
    {"binomial binom ncr comb choose", Op::binomial, 2, 2},
};

// "J0", "J_12" or "Y_n".
bool is_bessel_letter(std::string_view name) {
  if (name.size() < 2 || (name[0] != 'J' && name[0] != 'Y')) return false;
  const std::string_view order = name.substr(name[1] == '_' ? 2 : 1);
  const bool is_named = order == "n" || order == "m" || order == "k" || order == "nu" || order == "alpha";
  return name[1] == '_' ? is_named || (!order.empty() && std::ranges::all_of(order, is_digit))
                        : order == "0" || order == "1";
}

// Where the bracket opens, after primes or a power.
std::optional<size_t> bracket_after(TokenSpan tokens, size_t at, bool may_be_raised) {
  const auto sign = [&](size_t ahead) { return tokens[std::min(at + ahead, tokens.size() - 1)].sign; };
  for (++at; sign(0) == Sign::prime;) ++at;
  if (may_be_raised && sign(0) == Sign::caret)
    at += sign(1) == Sign::number ? 2 : opens(sign(1)) && sign(2) == Sign::number && closes(sign(3)) ? 4 : 0;
  return sign(0) == Sign::open_round ? std::optional(at) : std::nullopt;
}

// A product needs brackets only round a sum.
bool holds_a_sum(TokenSpan tokens, size_t opener) {
  for (int depth = 1; depth > 0 && ++opener < tokens.size(); depth += depth_change(tokens[opener].sign)) {
    const bool is_sign = tokens[opener].sign == Sign::plus || tokens[opener].sign == Sign::minus;
    if (depth == 1 && is_sign && ends_operand(tokens[opener - 1].sign)) return true;
  }
  return false;
}

}  // namespace

const Builtin* find_called_function(std::string_view name) {
  const std::string key = name.size() == 1 ? std::string(name) : lower_case(name);
  const auto* found = std::ranges::find_if(called_functions, [&](const Builtin& function) {
    return function.names.find(key) != std::string_view::npos &&
           std::ranges::count(split(function.names, ' '), key) > 0;
  });
  return found == std::end(called_functions) ? nullptr : found;
}

bool is_called_function(Op op) { return std::ranges::count(called_functions, op, &Builtin::op) > 0; }

size_t called_letters(TokenSpan tokens, size_t at) {
  const std::string_view word = tokens[at].text;
  if (tokens[at].sign != Sign::word || !bracket_after(tokens, at, true)) return 0;
  for (size_t length = std::min(word.size(), Builtin::longest_name); length > 1; --length) {
    const std::string_view name = word.substr(word.size() - length);
    const Builtin* function = find_called_function(name);
    if (function == nullptr && !is_bessel_letter(name)) continue;
    if (word.substr(0, word.size() - length).find('_') != std::string_view::npos) return 0;
    const bool may_be_slider = function == nullptr || function->op == Op::zeta;
    const auto bracket = bracket_after(tokens, at, function == nullptr || !may_be_slider);
    const bool is_product = function == nullptr && tokens[at + 1].sign != Sign::prime && holds_a_sum(tokens, *bracket);
    return bracket && !is_product ? length : 0;
  }
  return 0;
}

bool is_equation_of_call(TokenSpan statement, const Heading& heading) {
  if (!heading.name || called_letters(statement, 0) != heading.name->text.size()) return false;
  const TokenSpan rest = statement.subspan(heading.length);
  const auto ends_side = [](const Token& token) {
    return token.sign == Sign::logical_and || token.sign == Sign::logical_or;
  };
  const TokenSpan side(rest.begin(), std::ranges::find_if(rest, ends_side));
  return !std::ranges::all_of(heading.parameters, [&](const Token& parameter) {
    return std::ranges::any_of(side, [&](const Token& token) {
      return token.sign == Sign::word && token.text.find(parameter.text) != std::string::npos;
    });
  });
}

std::string with_former_meaning(std::string text) {
  std::vector<std::pair<size_t, const char*>> insertions;
  try {
    std::set<std::string> defined;
    for (const Tokens& tokens : split_statements(without_environments(tokenise(text)))) {
      const auto heading = find_heading(tokens);
      for (size_t at = heading && heading->name ? 1 : 0; at < tokens.size(); ++at) {
        if (const auto sign = derivative_sign_at(tokens, at); sign && !defined.contains(sign->lower.text)) {
          insertions.insert(insertions.end(), {{sign->upper.begin, "("}, {sign->upper.end, ")"}});
          at += sign->length - 1;
          continue;
        }
        const std::string& word = tokens[at].text;
        const std::string name = word.substr(word.size() - called_letters(tokens, at));
        const bool was_slider = lower_case(name) == "zeta" || is_bessel_letter(name);
        if (!was_slider || defined.contains(name) || defined.contains(word) || tokens[at + 1].sign == Sign::prime)
          continue;
        insertions.emplace_back(tokens[*bracket_after(tokens, at, true) - 1].end, "*");
      }
      if (heading && heading->name) defined.insert(heading->name->text);
    }
  } catch (const FormulaError&) {
    return text;
  }
  for (const auto& [place, mark] : std::views::reverse(insertions)) text.insert(place, mark);
  return text;
}

}  // namespace fieldscope
