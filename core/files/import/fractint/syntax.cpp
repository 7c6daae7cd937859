#include "core/files/import/fractint/syntax.h"

#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/import/fractint/functions.h"

namespace fieldscope::fractint {
namespace {

using Kind = Step::Kind;

// From the loosest to the tightest. Each goes from left to right.
constexpr auto operator_ranks = std::to_array<std::string_view>({"&& ||", "<= >= == != < >", "+ -", "* /", "^"});

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_name_part(char c) { return is_digit(c) || (c >= 'a' && c <= 'z') || c == '_'; }

class Parser {
 public:
  explicit Parser(std::span<const Line> body) {
    for (const Line& line : body) {
      for (const char c : lower_case(line.text) + '\n') {
        if (c != ' ' && c != '\t') text_ += c;
      }
      if (text_.size() > Code::max_characters) {
        refuse_line(line.number, std::format("a formula may have at most {} characters", Code::max_characters));
      }
      lines_.resize(text_.size(), line.number);
    }
  }

  Code read() {
    Code code;
    code.loop = section();
    if (take(":")) code.init = std::exchange(code.loop, section());
    if (peek() == ':') refuse("a formula has only one ':'");
    if (code.loop.empty()) refuse("the formula has nothing to repeat");
    return code;
  }

 private:
  struct OpenIf {
    size_t at;
    int branches = 1;  // An elseif is an if within an else.
    bool has_else = false;
  };

  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool take(std::string_view mark) {
    const bool is_next = std::string_view(text_).substr(at_).starts_with(mark);
    at_ += is_next ? mark.size() : 0;
    return is_next;
  }
  std::string next_name() const {
    size_t length = 0;
    while (is_name_part(peek(length))) ++length;
    return text_.substr(at_, length);
  }
  void skip_line_ends() { at_ = std::min(text_.find_first_not_of('\n', at_), text_.size()); }
  void emit(Kind kind, std::string_view name = "") { steps_.push_back({kind, std::string(name)}); }

  [[noreturn]] void refuse(const std::string& cause) const {
    refuse_line(lines_.empty() ? 0 : lines_[std::min(at_, lines_.size() - 1)], cause);
  }

  [[noreturn]] void refuse_next(const std::string& expected) const {
    const std::string rest = text_.substr(at_, text_.find('\n', at_) - at_);
    refuse(std::format("expected {} {}", expected, rest.empty() ? "at its end" : "before " + quoted_excerpt(rest)));
  }

  std::vector<Step> section() {
    while (at_ < text_.size() && peek() != ':') {
      if (take(",") || take("\n") || take_keyword()) continue;
      expression();
      emit(Kind::end_statement);
      if (peek() != ',' && peek() != '\n' && peek() != ':') refuse_next("an operator or a comma");
    }
    if (!open_ifs_.empty()) {
      at_ = open_ifs_.back().at;
      refuse("this 'if' has no 'endif'");
    }
    return std::exchange(steps_, {});
  }

  bool take_keyword() {
    const std::string word = next_name();
    if (word != "if" && word != "elseif" && word != "else" && word != "endif") return false;
    if (word == "if") {
      if (open_ifs_.size() == Code::max_nesting) refuse_nesting();
      open_ifs_.push_back({at_});
    } else if (open_ifs_.empty()) {
      refuse("this '" + word + "' has no 'if'");
    } else if (word != "endif" && open_ifs_.back().has_else) {
      refuse("this '" + word + "' follows an 'else'");
    }
    at_ += word.size();
    OpenIf& open = open_ifs_.back();
    if (word != "if" && !open.has_else) emit(Kind::begin_else);
    open.has_else = word == "else";
    open.branches += word == "elseif" ? 1 : 0;
    if (word == "endif") {
      steps_.insert(steps_.end(), size_t(open.branches), {Kind::end_if});
      open_ifs_.pop_back();
    } else if (word != "else") {
      if (peek() != '(') refuse_next("'('");
      expression();
      emit(Kind::begin_if);
    }
    return true;
  }

  [[noreturn]] void refuse_nesting() const {
    refuse(std::format("a formula may nest at most {} deep", Code::max_nesting));
  }

  void expression(size_t rank = 0) {
    if (rank == operator_ranks.size()) return operand();
    expression(rank + 1);
    while (const auto sign = take_operator(rank)) {
      expression(rank + 1);
      emit(Kind::operation, *sign);
    }
  }

  std::optional<std::string_view> take_operator(size_t rank) {
    if (closer_ != '\0') skip_line_ends();
    if (peek() == closer_) return std::nullopt;
    for (const std::string_view sign : split(operator_ranks[rank], ' ')) {
      if (take(sign)) return sign;
    }
    return std::nullopt;
  }

  void operand() {
    if (++depth_ > Code::max_nesting) refuse_nesting();
    skip_line_ends();
    if (const auto value = take_literal()) {
      steps_.push_back({Kind::number, "", *value});
    } else if (take("+")) {
      operand();
    } else if (take("-")) {
      operand();
      emit(Kind::call, "-");
    } else if (take("(")) {
      enclosed(')');
    } else if (take("|")) {
      enclosed('|');
      emit(Kind::call, "|");
    } else {
      named();
    }
    --depth_;
  }

  void enclosed(char closer) {
    const char outer = std::exchange(closer_, closer);
    expression();
    if (!take({&closer, 1})) refuse_next(std::format("'{}'", closer));
    closer_ = outer;
  }

  void named() {
    const std::string name = next_name();
    if (name.empty()) refuse_next("a value");
    at_ += name.size();
    if (take("(")) {
      if (!is_function(name)) refuse(quoted_excerpt(name) + " is not one of Fractint's functions");
      enclosed(')');
      emit(Kind::call, name);
    } else if (peek() == '=' && peek(1) != '=') {
      ++at_;
      expression();
      emit(Kind::store, name);
    } else {
      emit(Kind::load, name);
    }
  }

  // A minus sign is a part of the number, whose imaginary part is therefore +0.
  std::optional<Decimal> take_number() {
    const size_t sign = peek() == '-' || peek() == '+' ? 1 : 0;
    if (!is_digit(peek(sign)) && (peek(sign) != '.' || !is_digit(peek(sign + 1)))) return std::nullopt;
    size_t length = sign;
    while (is_digit(peek(length)) || peek(length) == '.') ++length;
    const size_t mark = peek(length + 1) == '-' || peek(length + 1) == '+' ? 2 : 1;
    if (peek(length) == 'e' && is_digit(peek(length + mark))) {
      for (length += mark; is_digit(peek(length));) ++length;
    }
    try {
      return Decimal::parse(text_.substr(std::exchange(at_, at_ + length), length));
    } catch (const BadInput& error) {
      refuse(error.what());
    }
  }

  std::optional<DecimalComplex> take_literal() {
    if (const auto real = take_number()) return DecimalComplex{*real, {}};
    const size_t before = at_;
    const auto real = take("(") ? take_number() : std::nullopt;
    const auto imaginary = real && take(",") ? take_number() : std::nullopt;
    if (real && imaginary && take(")")) return DecimalComplex{*real, *imaginary};
    at_ = before;
    return std::nullopt;
  }

  std::string text_;        // In lower case, and without spaces.
  std::vector<int> lines_;  // Of each character.
  size_t at_ = 0;
  int depth_ = 0;
  char closer_ = '\0';  // Of the innermost bracket.
  std::vector<OpenIf> open_ifs_;
  std::vector<Step> steps_;
};

}  // namespace

Code read_code(std::span<const Line> body) { return Parser(body).read(); }

Code read_code(const std::string& text) { return read_code(std::array{Line{0, text}}); }

}  // namespace fieldscope::fractint
