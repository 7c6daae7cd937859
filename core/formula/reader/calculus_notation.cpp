#include <algorithm>
#include <optional>

#include "core/base/text.h"
#include "core/formula/reader/notations.h"

namespace fieldscope {
namespace {

// Only bounds the recursion here. The graph has a lower limit of its own.
constexpr int deepest_loop_sign = 32;

bool is_the_word(const Token& token, std::string_view text) { return token.sign == Sign::word && token.text == text; }

// "t", "a_1" or "theta".
bool is_one_name(std::string_view text) {
  const std::string_view stem = text.substr(0, text.find_first_of("_0123456789"));
  return stem.size() == 1 || is_greek(stem);
}

// The letters of a word from `first` on.
Token rest_of(Token word, size_t first) {
  if (word.end - word.begin == word.text.size()) word.begin += first;
  word.text.erase(0, first);
  return word;
}

Token start_of(Token word, size_t length) {
  if (word.end - word.begin == word.text.size()) word.end = word.begin + length;
  word.text.resize(length);
  return word;
}

// Matches the spellings of d^n/dx^n.
class DerivativeMatcher {
 public:
  DerivativeMatcher(TokenSpan tokens, size_t at) : tokens_(tokens), first_(at), at_(at) {}

  std::optional<DerivativeSign> match() {
    const bool is_bracketed = take(Sign::open_round);
    const bool is_stacked = take(Sign::fraction);
    if ((is_stacked && !take(Sign::open_brace)) || !is_the_word(peek(), "d")) return {};
    found_.upper = tokens_[at_++];
    found_.order = order();
    if (!take(is_stacked ? Sign::close_brace : Sign::over)) return {};
    const Sign opener = is_stacked ? Sign::open_brace : Sign::open_round;
    const bool is_enclosed = take(opener);
    if (!variable()) return {};
    if (found_.rest ? found_.order != "1" || is_enclosed : order() != found_.order) return {};
    if ((is_enclosed && !take(closer_of(opener))) || (is_bracketed && !take(Sign::close_round))) return {};
    if (!found_.rest && !starts_operand(peek().sign) && peek().sign != Sign::minus) return {};
    found_.length = at_ - first_;
    return found_;
  }

 private:
  const Token& peek() const { return tokens_[std::min(at_, tokens_.size() - 1)]; }
  bool take(Sign sign) { return peek().sign == sign && (++at_, true); }

  std::string order() {
    if (!take(Sign::caret)) return "1";
    const bool is_enclosed = take(Sign::open_brace) || take(Sign::open_round);
    const std::string text = tokens_[std::min(at_++, tokens_.size() - 1)].text;
    return !is_enclosed || take(Sign::close_brace) || take(Sign::close_round) ? text : "?";
  }

  bool variable() {
    if (peek().sign != Sign::word || !peek().text.starts_with('d')) return false;
    found_.lower = tokens_[at_++];
    if (found_.lower.text == "d") {
      found_.variable = peek();
      if (!take(Sign::word)) return false;
    } else {
      found_.variable = rest_of(found_.lower, 1);
    }
    if (is_one_name(found_.variable.text)) return true;
    found_.rest = rest_of(found_.variable, 1);
    found_.variable = start_of(found_.variable, 1);
    return found_.variable.text == "x" || found_.variable.text == "z";
  }

  TokenSpan tokens_;
  size_t first_, at_;
  DerivativeSign found_;
};

class CalculusRewriter {
 public:
  CalculusRewriter(TokenSpan tokens, const Names& names) : tokens_(tokens.begin(), tokens.end()), names_(names) {}

  Tokens run() {
    while (peek().sign != Sign::end) copy_one();
    result_.push_back(peek());
    return std::move(result_);
  }

 private:
  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  bool take(Sign sign) { return peek().sign == sign && (++at_, true); }
  bool is_at_end_of_group() const { return peek().sign == Sign::end || closes(peek().sign); }
  void add(Sign sign, const Token& place, std::string text = "") {
    result_.push_back({sign, place.begin, place.end, std::move(text)});
  }

  void copy_one() {
    const Token token = peek();
    if (const auto sign = derivative_sign_at(tokens_, at_); sign && !names_.is_defined(sign->lower.text)) {
      result_.push_back({Sign::derivative, token.begin, peek(sign->length - 1).end, sign->order});
      result_.push_back(sign->variable);
      at_ += sign->length;
      if (sign->rest) tokens_[--at_] = *sign->rest;
      return;
    }
    ++at_;
    const std::string loop = token.sign == Sign::word ? std::string(loop_called(token.text)) : "";
    const bool has_limits = peek().sign == Sign::underscore || (token.whole && peek().sign == Sign::caret);
    if (!loop.empty() && has_limits) return copy_big_sign({Sign::loop, token.begin, token.end, loop});
    if (!loop.empty() && (token.whole || (peek().sign == Sign::open_round && !names_.is_defined(token.text))))
      return add(Sign::loop, token, loop);
    result_.push_back(token);
  }

  // One token, or all of a bracket.
  void copy_item() {
    int depth = 0;
    do {
      const size_t before = result_.size();
      copy_one();
      depth += depth_change(result_[before].sign);
    } while (depth > 0 && peek().sign != Sign::end);
  }

  // "\sum_{k=1}^{n} F" becomes "sum(k, 1, n, F)".
  void copy_big_sign(const Token& sign) {
    if (++depth_ > deepest_loop_sign) refuse(sign, "sums, products and integrals are nested too deeply here");
    const bool is_integral = sign.text == "integral";
    const auto require = [&](bool is_there) {
      if (!is_there) refuse_loop(sign);
    };
    result_.push_back(sign);
    add(Sign::open_round, sign);
    const size_t name = result_.size();
    add(Sign::word, sign);
    add(Sign::comma, sign);
    require(take(Sign::underscore));
    if (!is_integral) {
      require(opens(peek().sign) && peek(1).sign == Sign::word && peek(2).sign == Sign::equal);
      result_[name] = peek(1);
      tokens_[at_ + 2] = peek();
      at_ += 2;
    }
    require(copy_limit());
    add(Sign::comma, sign);
    require(take(Sign::caret) && copy_limit());
    add(Sign::comma, sign);
    if (is_integral) {
      const Token variable = copy_integrand(sign);
      result_[name] = variable;
    } else {
      copy_term(sign);
    }
    add(Sign::close_round, result_.back());
    --depth_;
  }

  // Without brackets it is one number or one letter, as in LaTeX.
  bool copy_limit() {
    if (peek().sign == Sign::minus) copy_one();
    const Token token = peek();
    if (token.sign != Sign::word) return (token.sign == Sign::number || opens(token.sign)) && (copy_item(), true);
    if (token.whole || is_one_name(token.text) || is_known_name(token.text) || names_.is_defined(token.text) ||
        is_infinity(token.text)) {
      result_.push_back(tokens_[at_++]);
    } else {
      result_.push_back(start_of(token, 1));
      tokens_[at_] = rest_of(token, 1);
    }
    return true;
  }

  // A sum takes the product that follows it.
  void copy_term(const Token& sign) {
    const size_t first = result_.size();
    for (;; copy_item()) {
      const Sign next = peek().sign;
      const bool is_between_terms = next >= Sign::plus && next <= Sign::plus_minus && ends_operand(result_.back().sign);
      const bool is_arithmetic = starts_operand(next) || (next >= Sign::method && next < Sign::less);
      if (is_between_terms || !is_arithmetic || is_the_word(peek(), "where")) break;
    }
    if (result_.size() == first) refuse(sign, "the terms must follow this sign");
  }

  // Takes "dt" out of the next word, if it is there, and gives its t. What comes before it in the word is copied.
  std::optional<Token> take_differential() {
    const Token word = peek();
    if (word.sign != Sign::word || derivative_sign_at(tokens_, at_)) return {};
    if (word.text.size() > 2 && (is_known_name(word.text) || names_.is_defined(word.text))) return {};
    for (size_t d = word.text.find('d'); d != std::string::npos; d = word.text.find('d', d + 1)) {
      const bool is_apart = d + 1 == word.text.size();
      Token variable = is_apart ? peek(1) : rest_of(word, d + 1);
      const bool another_follows = variable.text.size() > 1 && variable.text[1] == 'd';
      if (variable.sign != Sign::word || !(another_follows || is_one_name(variable.text))) continue;
      if (d > 0) result_.push_back(start_of(word, d));
      at_ += is_apart ? 2 : 1;
      if (!another_follows) return variable;
      tokens_[--at_] = rest_of(variable, 1);
      return start_of(variable, 1);
    }
    return {};
  }

  // Gives the variable. Its differential may end the top of a fraction.
  Token copy_integrand(const Token& sign) {
    const auto end_factors = [&] {
      if (result_.back().sign == Sign::times) result_.pop_back();
      const bool is_empty = result_.back().sign == Sign::comma || opens(result_.back().sign);
      if (is_empty) add(Sign::number, sign, "1");
      return is_empty;
    };
    while (!is_at_end_of_group() && peek().sign != Sign::comma && !is_comparison(peek().sign)) {
      if (const auto variable = take_differential()) {
        if (end_factors() && (starts_operand(peek().sign) || peek().sign == Sign::over))
          refuse(*variable, "put d" + variable->text + " after what is integrated");
        return *variable;
      }
      const bool is_fraction = peek().sign == Sign::fraction && peek(1).sign == Sign::open_brace;
      if (!is_fraction || derivative_sign_at(tokens_, at_)) {
        copy_item();
        continue;
      }
      result_.insert(result_.end(), {peek(), peek(1)});
      at_ += 2;
      std::optional<Token> variable;
      while (!is_at_end_of_group() && !(variable = take_differential())) copy_item();
      if (variable) end_factors();
      if (!closes(peek().sign)) break;
      copy_one();
      if (!variable) continue;
      if (opens(peek().sign)) copy_item();
      return *variable;
    }
    refuse(sign, "this integral must end with its variable, as in dt");
  }

  Tokens tokens_, result_;
  const Names& names_;
  size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

std::string_view loop_called(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "prod" || lower == "product") return "product";
  return lower == "sum" ? "sum" : lower == "integral" ? "integral" : "";
}

void refuse_loop(const Token& sign) {
  refuse(sign, sign.text == "integral" ? R"(write an integral as integral(t, 0, x, t^2) or \int_{0}^{x} t^2 dt)"
               : sign.text == "sum"    ? R"(write a sum as sum(k, 1, n, k^2) or \sum_{k=1}^{n} k^2)"
                                       : R"(write a product as product(k, 1, n, k^2) or \prod_{k=1}^{n} k^2)");
}

std::optional<DerivativeSign> derivative_sign_at(TokenSpan tokens, size_t at) {
  const Sign before = at > 0 ? tokens[at - 1].sign : Sign::end;
  if (before == Sign::caret || before == Sign::over) return {};
  return DerivativeMatcher(tokens, at).match();
}

Tokens with_calculus_signs(TokenSpan statement, const Names& names) { return CalculusRewriter(statement, names).run(); }

}  // namespace fieldscope
