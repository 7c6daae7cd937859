#include <optional>

#include "core/base/text.h"
#include "core/formula/reader/notations.h"

namespace fieldscope {
namespace {

// A member of a sequence: "z_{n+1}" is letter z at step 1, counted from n.
struct SequenceTerm {
  char letter;
  int step;
  size_t length;  // In tokens.
};

// Of "n", "n+1", "n-1" or "n-2".
std::optional<int> step_of(const std::string& index) {
  for (const int step : {1, 0, -1, -2}) {
    if (index == (step == 0 ? "n" : step > 0 ? "n+1" : "n" + std::to_string(step))) return step;
  }
  return {};
}

// "+1" or "-1", if `tokens` begin with such a thing.
std::string offset_at(TokenSpan tokens) {
  const bool is_offset =
      (tokens[0].sign == Sign::plus || tokens[0].sign == Sign::minus) && tokens[1].sign == Sign::number;
  return is_offset ? (tokens[0].sign == Sign::plus ? "+" : "-") + tokens[1].text : "";
}

// Reads "z_n", "zn", "z_{n-1}", "z(n-1)", "z[n-1]" and "z_(n-1)". Only where `must_be_term` is "z_n+1" one term.
std::optional<SequenceTerm> term_at(TokenSpan tokens, bool must_be_term) {
  if (tokens[0].sign != Sign::word || !is_letter(tokens[0].text[0])) return {};
  const std::string word = lower_case(tokens[0].text);
  std::string index = word.substr(word.size() > 1 && word[1] == '_' ? 2 : 1);
  size_t length = 1;
  const bool is_bracketed = index.empty() && opens(tokens[1].sign) && tokens[2].text == "n";
  if (is_bracketed) {
    index = "n";
    length = 3;
  }
  if (const std::string offset = offset_at(tokens.subspan(length)); (is_bracketed || must_be_term) && !offset.empty()) {
    index += offset;
    length += 2;
  }
  if (is_bracketed && !closes(tokens[length++].sign)) return {};
  const auto step = step_of(index);
  return step ? std::optional(SequenceTerm{word[0], *step, length}) : std::nullopt;
}

// The left side and its "=", which may also be written "f(z_n+1) =".
std::optional<SequenceTerm> defined_term(TokenSpan statement) {
  auto term = term_at(statement, true);
  if (!term && statement[0].sign == Sign::word && statement[1].sign == Sign::open_round) {
    term = term_at(statement.subspan(2), true);
    if (!term || term->step != 1 || statement[2 + term->length].sign != Sign::close_round) return {};
    term->length += 3;
  }
  if (!term || term->step < 0 || statement[term->length].sign != Sign::equal) return {};
  ++term->length;
  return statement[term->length].sign == Sign::end ? std::nullopt : term;
}

// "pz_n" is p times z_n.
Tokens with_terms_apart(TokenSpan tokens, char letter) {
  Tokens result;
  for (const Token& token : tokens) {
    const size_t at = token.sign == Sign::word ? token.text.find(std::string{letter, '_', 'n'}) : 0;
    if (at == 0 || at == std::string::npos) {
      result.push_back(token);
    } else {
      result.push_back({Sign::word, token.begin, token.end, token.text.substr(0, at)});
      result.push_back({Sign::word, token.begin, token.end, token.text.substr(at)});
    }
  }
  return result;
}

// The statement's halves, each with an end, if it has one comma outside all brackets.
std::vector<Tokens> halves_of(TokenSpan statement) {
  std::vector<Tokens> parts(1);
  int depth = 0;
  for (const Token& token : statement) {
    depth += depth_change(token.sign);
    if (depth < 0) return {};
    const bool divides = depth == 0 && token.sign == Sign::comma;
    parts.back().push_back(divides ? Token{Sign::end, token.begin, token.begin} : token);
    if (divides) parts.emplace_back();
  }
  return parts.size() == 2 && parts[0].size() > 1 && parts[1].size() > 1 ? parts : std::vector<Tokens>();
}

// What follows "x' =" or "x_{n+1} =", with x_n and y_n as x and y. Plain "x =" counts if it `may_be_plain`.
std::optional<Tokens> next_value_of(char letter, const Tokens& statement, bool may_be_plain) {
  if (const auto term = defined_term(statement); term && term->letter == letter && term->step == 1) {
    const Tokens body = with_terms_apart(with_terms_apart(TokenSpan(statement).subspan(term->length), 'x'), 'y');
    Tokens plain;
    for (size_t at = 0; at < body.size(); ++at) {
      const auto used = term_at(TokenSpan(body).subspan(at), false);
      plain.push_back(body[at]);
      if (!used || (used->letter != 'x' && used->letter != 'y')) continue;
      if (used->step != 0) refuse(body[at], "a map of x and y can use only x_n and y_n");
      at += used->length - 1;
      plain.back() = {Sign::word, plain.back().begin, body[at].end, {used->letter}, true};
    }
    return plain;
  }
  if (statement[0].sign != Sign::word || lower_case(statement[0].text) != std::string{letter}) return {};
  const int primes = statement[1].sign == Sign::prime ? 1 : 0;
  if ((primes == 0 && !may_be_plain) || statement[1 + primes].sign != Sign::equal) return {};
  if (statement[2 + primes].sign == Sign::end) refuse(statement[1 + primes], "a value must follow");
  return Tokens(statement.begin() + 2 + primes, statement.end());
}

Tokens as_complex_number(const Tokens& real, const Tokens& imaginary) {
  Tokens number;
  for (const Tokens* part : {&real, &imaginary}) {
    const size_t begin = part->front().begin, end = part->back().end;
    if (part == &imaginary) {
      number.insert(
          number.end(),
          {{Sign::plus, begin, begin, "+"}, {Sign::word, begin, begin, "i", true}, {Sign::times, begin, begin, "*"}});
    }
    number.push_back({Sign::open_round, begin, begin, "("});
    number.insert(number.end(), part->begin(), part->end() - 1);
    number.push_back({Sign::close_round, end, end, ")"});
  }
  number.push_back(imaginary.back());
  return number;
}

}  // namespace

std::vector<Tokens> with_parts_joined(std::vector<Tokens> statements) {
  Tokens& last = statements.back();
  if (last.size() > 3 && last.front().sign == Sign::open_round && last[last.size() - 2].sign == Sign::close_round) {
    Tokens inside(last.begin() + 1, last.end() - 1);
    inside.back().sign = Sign::end;
    if (const std::vector<Tokens> pair = halves_of(inside); !pair.empty()) last = as_complex_number(pair[0], pair[1]);
    return statements;
  }
  std::vector<Tokens> parts = halves_of(last);
  const bool is_one_line = !parts.empty();
  if (!is_one_line && statements.size() < 2) return statements;
  if (!is_one_line) parts = {statements.end() - 2, statements.end()};
  const auto x = next_value_of('x', parts[0], is_one_line);
  const auto y = x ? next_value_of('y', parts[1], is_one_line) : std::nullopt;
  if (!y) return statements;
  if (!is_one_line) statements.pop_back();
  statements.back() = as_complex_number(*x, *y);
  return statements;
}

Tokens without_recurrence(const Tokens& statement) {
  const auto defined = defined_term(statement);
  if (!defined) return statement;
  const Tokens body = with_terms_apart(TokenSpan(statement).subspan(defined->length), defined->letter);
  Tokens result;
  bool refers_back = false;
  for (size_t at = 0; at < body.size(); ++at) {
    const auto term = term_at(TokenSpan(body).subspan(at), false);
    if (!term || term->letter != defined->letter) {
      result.push_back(body[at]);
      continue;
    }
    const Token whole{Sign::word, body[at].begin, body[at + term->length - 1].end};
    const int steps_back = defined->step - term->step;
    if (steps_back <= 0) return statement;  // "z_n = z_n^2 + c" is an assignment.
    if (steps_back > 2) refuse(whole, "a map can reach back only two steps, to z_n and z_{n-1}");
    const TokenSpan after = TokenSpan(body).subspan(at + 1);
    if (term->length == 1 && !body[at].whole && offset_at(after) == "-1" && after[1].begin == whole.end + 1 &&
        !statement[0].whole) {
      refuse({Sign::word, whole.begin, after[1].end}, "write z_{n-1} for the step before, or z_n - 1 for a difference");
    }
    result.push_back({Sign::word, whole.begin, whole.end, steps_back == 1 ? "z" : "z_prev", true});
    at += term->length - 1;
    refers_back = true;
  }
  return refers_back || defined->step == 1 ? result : statement;
}

}  // namespace fieldscope
