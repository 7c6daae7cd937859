#include "core/formula/reader/lexer.h"

#include <utf8.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/formula/reader/builtins.h"
#include "core/formula/reader/plain_text.h"
#include "core/formula/reader/spellings.h"

namespace fieldscope {
namespace {

bool is_name_part(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
bool is_space(char c) { return c == ' '; }

std::string_view spelling_of(std::string_view text) { return text; }
std::string_view spelling_of(const spellings::OfSign& entry) { return entry.text; }
std::string_view spelling_of(const spellings::OfText& entry) { return entry.text; }

template <class Entry, size_t Count>
const Entry* find(const Entry (&table)[Count], std::string_view text) {
  const auto found = std::ranges::find_if(table, [&](const Entry& entry) { return spelling_of(entry) == text; });
  return found == std::end(table) ? nullptr : found;
}

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Tokens run() {
    while (at_ < text_.size()) {
      start_ = at_;
      if (!read_bare_argument()) read_token();
    }
    start_ = at_;
    emit(Sign::end);
    return std::move(tokens_);
  }

 private:
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

  bool take(std::string_view wanted) {
    if (peek() != wanted[0] || !text_.substr(at_).starts_with(wanted)) return false;
    at_ += wanted.size();
    return true;
  }

  template <class Entry, size_t Count>
  const Entry* take_any(const Entry (&table)[Count]) {
    for (const Entry& entry : table) {
      if (take(spelling_of(entry))) return &entry;
    }
    return nullptr;
  }

  std::string_view take_while(bool (*wanted)(char)) {
    const size_t first = at_;
    while (wanted(peek())) ++at_;
    return text_.substr(first, at_ - first);
  }

  template <size_t Count>
  std::string take_run(const spellings::OfText (&table)[Count]) {
    std::string ascii;
    while (const auto* entry = take_any(table)) ascii += entry->ascii;
    return ascii;
  }

  void emit(Sign sign, std::string_view text = {}, bool whole = false) {
    tokens_.push_back({sign, start_, at_, std::string(text), whole});
    open_braces_ += sign == Sign::open_brace ? 1 : sign == Sign::close_brace ? -1 : 0;
  }

  // Emits the tokens of `ascii` in place of what was just read.
  void emit_as(std::string_view ascii) {
    for (const Token& token : Lexer(ascii).run()) {
      if (token.sign != Sign::end) emit(token.sign, token.text);
    }
  }

  [[noreturn]] void fail(const std::string& message) const { throw FormulaError(message, start_, at_); }

  void read_token() {
    if (at_number()) return read_number();
    if (is_letter(peek()) || peek() == '_') return read_word();
    if (take_any(spellings::blanks) || skip_comment() || skip_full_stop()) return;
    if (take("^\\circ") || take("^{\\circ}")) return emit(Sign::degree);
    if (read_raised_primes()) return;
    if (take("″")) return emit_as("''");
    if (take("‴")) return emit_as("'''");
    if (take("⁗")) return emit_as("''''");
    if (const auto* entry = take_any(spellings::big_signs)) return read_big_sign(entry->ascii);
    if (const auto* entry = take_any(spellings::signs)) return emit(entry->sign, entry->text);
    if (const auto* entry = take_any(spellings::methods)) return emit(Sign::method, entry->ascii);
    if (take("\\")) return read_latex_command();
    if (const auto* entry = take_any(spellings::greek)) return finish_word(std::string(entry->ascii), true);
    if (const auto* entry = take_any(spellings::other_letters)) return finish_word(std::string(entry->ascii), true);
    if (const auto* entry = take_any(spellings::fractions)) return emit_fraction(entry->ascii);
    if (const std::string power = take_run(spellings::superscripts); !power.empty()) return emit_power(power);
    refuse_character();
  }

  // LaTeX's ^{\prime\prime}.
  bool read_raised_primes() {
    if (take("^\\prime")) return emit(Sign::prime), true;
    if (!take("^{\\prime")) return false;
    do {
      emit(Sign::prime);
      take_while(is_space);
    } while (take("\\prime"));
    if (!take("}")) fail("only primes may stand in these braces");
    return true;
  }

  // What follows is a limit, and no part of a name.
  void read_big_sign(std::string_view name) {
    emit(Sign::word, name, true);
    take_while(is_space);
    if (take("\\limits") || take("\\nolimits")) take_while(is_space);
    start_ = at_;
    const std::string lowered = take_run(spellings::subscripts);
    if (lowered.empty() && !take("_")) return;
    emit(Sign::underscore);
    if (!lowered.empty()) emit_as("(" + lowered + ")");
  }

  // Where ^ is a dead key it raises only the next character: x^10 arrives as x¹0, and 2^(x-1) as 2⁽x-1).
  void emit_power(const std::string& raised) {
    if (raised == "(" || raised == "-" || raised == "+") return emit_as("^" + raised);
    const bool number_goes_on = raised.size() == 1 && is_digit(raised[0]) && at_number();
    if (!number_goes_on || follows_function()) return emit_as("^(" + raised + ")");
    const size_t first = at_;
    skip_number();
    emit_as("^" + raised + std::string(text_.substr(first, at_ - first)));
  }

  // As in sin²2x, or 3xsin²2x.
  bool follows_function() const {
    if (tokens_.empty() || tokens_.back().sign != Sign::word) return false;
    const std::string_view word = tokens_.back().text;
    for (size_t length = 1; length <= std::min(word.size(), Builtin::longest_name); ++length) {
      if (find_function(word.substr(word.size() - length))) return true;
    }
    return false;
  }

  // An argument of \frac that has no braces is one character or command, and is given them.
  bool read_bare_argument() {
    if (fractions_.empty() || fractions_.back().open_braces != open_braces_) return false;
    if (take_any(spellings::blanks) || take("\n") || take("\r")) return true;
    if (--fractions_.back().arguments_left == 0) fractions_.pop_back();
    if (peek() == '{') return false;
    const bool is_one_byte = is_letter(peek()) || is_digit(peek());
    if (is_one_byte) {
      ++at_;
      emit_as(std::string{'{', text_[start_], '}'});
      return true;
    }
    const size_t first = tokens_.size();
    read_token();
    if (tokens_.size() == first + 1 && tokens_.back().sign == Sign::word) {
      tokens_.insert(tokens_.end() - 1, {Sign::open_brace, start_, at_});
      tokens_.push_back({Sign::close_brace, start_, at_});
    }
    return true;
  }

  bool at_statement_start() const {
    return tokens_.empty() || tokens_.back().sign == Sign::line_break || tokens_.back().sign == Sign::semicolon;
  }

  void skip_line() { at_ = std::min(text_.find_first_of("\r\n", at_), text_.size()); }

  // "//" and "%" are operators too, but an operand does not begin with a word of prose.
  bool prose_follows(size_t ahead) const {
    while (peek(ahead) == ' ') ++ahead;
    size_t length = 0;
    while (is_letter(peek(ahead + length))) ++length;
    const char after = peek(ahead + length);
    return length >= 3 && after != '(' && after != '.' && after != ':' &&
           !is_known_name(text_.substr(at_ + ahead, length));
  }

  bool skip_comment() {
    if (take("/*")) {
      const size_t close = text_.find("*/", at_);
      if (close == std::string_view::npos) fail("this comment is never closed");
      at_ = close + 2;
      return true;
    }
    if (take("...")) {
      take_while(is_space);
      if (!take("\r\n") && !take("\n")) fail("'...' continues a line, so it must end one");
      return true;
    }
    const size_t marker = peek() == '%' ? 1 : peek() == '/' && peek(1) == '/' ? 2 : 0;
    const bool is_comment = peek() == '#' || (marker == 2 && prose_follows(2)) || (marker > 0 && at_statement_start());
    if (is_comment) skip_line();
    return is_comment;
  }

  bool at_number() const { return is_digit(peek()) || (peek() == '.' && is_digit(peek(1))); }

  // Returns whether C would call it a float.
  bool skip_number() {
    take_while(is_digit);
    bool is_float = take(".");
    take_while(is_digit);
    const size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1 + sign))) {
      at_ += 1 + sign;
      take_while(is_digit);
      is_float = true;
    }
    return is_float;
  }

  void read_number() {
    const bool is_float = skip_number();
    const std::string_view digits = text_.substr(start_, at_ - start_);
    const bool has_c_suffix = peek() == 'f' || peek() == 'F';
    if (is_float && has_c_suffix && !is_name_part(peek(1)) && peek(1) != '(') ++at_;
    emit(Sign::number, digits);
  }

  void emit_fraction(std::string_view ascii) {
    if (!tokens_.empty() && tokens_.back().sign == Sign::number) fail("write + or * between a number and a fraction");
    emit_as(ascii);
  }

  void read_word() {
    while (take_any(spellings::libraries)) start_ = at_;
    std::string word(take_while(is_name_part));
    if (word.empty()) fail("a name must follow the library's name");
    if (at_statement_start() && (word == "import" || word == "from")) return skip_line();
    if ((word == "symbols" || word == "Symbol") && (take("('") || take("(\""))) return skip_declaration();
    if (const auto* keyword = find(spellings::keywords, lower_case(word))) return emit(keyword->sign, word);
    if ((word == "sum_" || word == "prod_") && (peek() == '{' || peek() == '(') && peek(2) == '=') {
      --at_;
      return read_big_sign(word == "sum_" ? "sum" : "product");
    }
    // The base of a logarithm is an operand, not a part of its name.
    if (const size_t log = lower_case(word.substr(0, 16)).find("log_"); log != std::string::npos) {
      word.resize(log + 3);
      at_ = start_ + word.size();
    } else if (word.ends_with('_') && peek() == '{') {
      word.pop_back();
      --at_;
    }
    finish_word(std::move(word), false);
  }

  // SymPy's "x, y = symbols('x y')", from within its bracket.
  void skip_declaration() {
    while (!at_statement_start()) tokens_.pop_back();
    at_ = std::min(text_.find_first_of(";\r\n", at_), text_.size());
  }

  // Adds the subscript, if there is one.
  void finish_word(std::string word, bool whole) {
    const bool is_log = lower_case(word).ends_with("log");
    std::string subscript = take_run(spellings::subscripts);
    if (is_log && (!subscript.empty() || peek() == '_')) {
      emit(Sign::word, word, whole);
      start_ = at_;
      take("_");
      emit(Sign::underscore);
      return emit_as(subscript);
    }
    if (subscript.empty() && take("_")) subscript = read_subscript();
    if (!subscript.empty()) return emit(Sign::word, word + "_" + subscript, true);
    if (word == "z" && take("\u0304")) return emit_as("conj(z)");
    if (word == "z" && take("'")) word = "z_n+1";
    emit(Sign::word, word, whole);
  }

  std::string read_subscript() {
    const bool braced = take("{");
    std::string subscript(braced
                              ? take_while([](char c) { return is_name_part(c) || c == '+' || c == '-' || c == ' '; })
                              : take_while(is_digit(peek()) ? is_digit : is_letter));
    std::erase(subscript, ' ');
    if (subscript.empty() || (braced && !take("}"))) fail("a subscript holds only letters and digits, as in a_{1}");
    return subscript;
  }

  std::string_view read_braced_text() {
    take_while(is_space);
    const bool opened = take("{");
    const std::string_view inside = take_while([](char c) { return c != '}' && c != '\0'; });
    if (!opened || !take("}")) fail("expected a name in braces");
    return inside;
  }

  // The full stop of a sentence that ends with a displayed formula, or with a row of one.
  bool skip_full_stop() {
    if (peek() != '.') return false;
    const std::string_view rest = text_.substr(std::min(text_.find_first_not_of(" \t\r\n", at_ + 1), text_.size()));
    constexpr std::string_view endings[] = {"\\end", "\\label", "\\tag", "\\]", "\\\\", "$"};
    return std::ranges::any_of(endings, [&](std::string_view ending) { return rest.starts_with(ending); }) && take(".");
  }

  void read_latex_command() {
    std::string name(take_while(is_letter));
    if (find(spellings::latex_layout, name)) {
      if (name == "left" && take("|")) return emit(Sign::open_bar);
      if (name == "right" && take("|")) return emit(Sign::close_bar);
      if (!is_digit(peek(1))) take(".");
      return;
    }
    if (const auto* entry = find(spellings::latex_signs, name)) {
      emit(entry->sign, name.ends_with("binom") ? "binom" : "");
      if (entry->sign == Sign::fraction) fractions_.push_back({open_braces_});
      return;
    }
    if (const auto* entry = find(spellings::latex_big_signs, name)) return read_big_sign(entry->ascii);
    if (name == "partial" || name == "infty") return emit(Sign::word, name == "infty" ? "infinity" : "d", true);
    if (find(spellings::latex_labels, name)) return void(read_braced_text());
    if (name == "begin" || name == "end") {
      std::string_view environment = read_braced_text();
      if (environment.ends_with('*')) environment.remove_suffix(1);
      return emit(name == "begin" ? Sign::begin_environment : Sign::end_environment, environment);
    }
    if (find(spellings::latex_fonts, name)) {
      const bool opened = take("{");
      name = trimmed(take_while([](char c) { return is_name_part(c) || c == ' '; }));
      if (!opened || name.empty() || !take("}")) fail("expected one name in braces");
      if (const auto* keyword = find(spellings::keywords, name)) return emit(keyword->sign);
      return finish_word(name, false);
    }
    if (name.starts_with("var")) name.erase(0, 3);
    if (!is_known_name(name)) {
      const std::string likely = likely_name(name);
      fail(quoted_excerpt(text_.substr(start_, at_ - start_)) + " is not a LaTeX command that Fieldscope reads" +
           (likely.empty() ? "" : "; did you mean \\" + likely + "?"));
    }
    finish_word(name == "log" && peek() != '_' ? "log10" : name, true);
  }

  [[noreturn]] void refuse_character() {
    auto next = text_.begin() + at_++;
    try {
      const char32_t character = utf8::next(next, text_.end());
      at_ = next - text_.begin();
      fail((character < ' ' ? "a control character" : quoted_excerpt(text_.substr(start_, at_ - start_))) +
           std::string(" has no meaning in a formula"));
    } catch (const utf8::exception&) {
      fail("this is not UTF-8 text");
    }
  }

  // A \frac whose arguments are still to come.
  struct OpenFraction {
    int open_braces;  // Where it stands.
    int arguments_left = 2;
  };

  std::string_view text_;
  size_t at_ = 0, start_ = 0;
  Tokens tokens_;
  int open_braces_ = 0;
  std::vector<OpenFraction> fractions_;
};

}  // namespace

Tokens tokenise(std::string_view text) {
  const PlainText plain(text);
  try {
    Tokens tokens = Lexer(plain.text()).run();
    for (Token& token : tokens) {
      token.begin = plain.typed_begin(token.begin);
      token.end = plain.typed_end(token.end);
    }
    return tokens;
  } catch (const FormulaError& error) {
    throw FormulaError(error.what(), plain.typed_begin(error.begin), plain.typed_end(error.end));
  }
}

}  // namespace fieldscope
