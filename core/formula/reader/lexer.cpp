#include "core/formula/reader/lexer.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formula/reader/builtins.h"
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
      read_token();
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
  }

  // Emits the tokens of `ascii` in place of what was just read.
  void emit_as(std::string_view ascii) {
    for (const Token& token : Lexer(ascii).run()) {
      if (token.sign != Sign::end) emit(token.sign, token.text);
    }
  }

  [[noreturn]] void fail(const std::string& message) const { throw FormulaError(message, start_, at_); }

  void read_token() {
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return read_number();
    if (is_letter(peek()) || peek() == '_') return read_word();
    if (take_any(spellings::blanks) || skip_comment()) return;
    if (take("^\\circ") || take("^{\\circ}")) return emit(Sign::degree);
    if (const auto* entry = take_any(spellings::signs)) return emit(entry->sign);
    if (const auto* entry = take_any(spellings::methods)) return emit(Sign::method, entry->ascii);
    if (take("\\")) return read_latex_command();
    if (const auto* entry = take_any(spellings::greek)) return finish_word(std::string(entry->ascii), true);
    if (const auto* entry = take_any(spellings::other_letters)) return finish_word(std::string(entry->ascii), true);
    if (const auto* entry = take_any(spellings::fractions)) return emit_fraction(entry->ascii);
    if (const std::string power = take_run(spellings::superscripts); !power.empty()) return emit_as("^(" + power + ")");
    read_other_character();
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

  void read_number() {
    take_while(is_digit);
    bool is_float = take(".");
    take_while(is_digit);
    const size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1 + sign))) {
      at_ += 1 + sign;
      take_while(is_digit);
      is_float = true;
    }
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
    if (const auto* keyword = find(spellings::keywords, lower_case(word))) return emit(keyword->sign);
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

  void read_latex_command() {
    std::string name(take_while(is_letter));
    if (find(spellings::latex_layout, name)) {
      if (name == "left" && take("|")) return emit(Sign::open_bar);
      if (name == "right" && take("|")) return emit(Sign::close_bar);
      if (!is_digit(peek(1))) take(".");
      return;
    }
    if (const auto* entry = find(spellings::latex_signs, name)) {
      emit(entry->sign);
      if (entry->sign == Sign::fraction && is_digit(peek()) && is_digit(peek(1))) {
        at_ += 2;
        emit_as(std::string{'{', text_[at_ - 2], '}', '{', text_[at_ - 1], '}'});
      }
      return;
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

  // Full-width forms, and the italic letters that equation editors copy.
  void read_other_character() {
    const auto lead = static_cast<unsigned char>(text_[at_++]);
    const int length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    char32_t code = length == 1 ? lead : lead & (0xFF >> (length + 1));
    for (int i = 1; i < length; ++i, ++at_) {
      if (lead < 0xC2 || (peek() & 0xC0) != 0x80) fail("this is not UTF-8 text");
      code = code << 6 | (peek() & 0x3F);
    }
    constexpr char32_t full_width = 0xFF01, italic_capital = 0x1D434, italic_small = 0x1D44E;
    char ascii = 0;
    if (code >= full_width && code < full_width + 94) ascii = static_cast<char>('!' + (code - full_width));
    if (code >= italic_capital && code < italic_capital + 26) ascii = static_cast<char>('A' + (code - italic_capital));
    if (code >= italic_small && code < italic_small + 26) ascii = static_cast<char>('a' + (code - italic_small));
    const bool continues = !tokens_.empty() && tokens_.back().end == start_ && !tokens_.back().whole &&
                           tokens_.back().sign == (is_letter(ascii) ? Sign::word : Sign::number);
    if (is_letter(ascii) || is_digit(ascii)) {
      if (!continues) emit(is_letter(ascii) ? Sign::word : Sign::number);
      tokens_.back().text += ascii;
      tokens_.back().end = at_;
    } else if (const auto* entry = find(spellings::signs, {&ascii, 1})) {
      emit(entry->sign);
    } else {
      fail((code < ' ' ? "a control character" : quoted_excerpt(text_.substr(start_, at_ - start_))) +
           std::string(" has no meaning in a formula"));
    }
  }

  std::string_view text_;
  size_t at_ = 0, start_ = 0;
  Tokens tokens_;
};

}  // namespace

Tokens tokenise(std::string_view text) { return Lexer(text).run(); }

}  // namespace fieldscope
