#include "core/typeset/prose.h"

#include <utf8.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/formula/reader/plain_text.h"
#include "core/formula/reader/token.h"
#include "core/typeset/math_layout.h"

namespace fieldscope {
namespace {

constexpr size_t nowhere = std::string_view::npos;
constexpr float italic_overhang = 0.08F, paragraph_gap = 0.55F, display_gap = 0.35F;  // In ems.
constexpr size_t longest_span = 2000;  // A mark is closed within so many bytes, or not at all.

// Where the `mark` that the text has at `at` is closed.
size_t find_closing(std::string_view text, size_t at, std::string_view mark) {
  text = text.substr(0, at + longest_span);
  const auto letter_at = [&](size_t place) { return place < text.size() ? text[place] : ' '; };
  const auto is_in_word = [&](size_t place) { return is_letter(letter_at(place)) || is_digit(letter_at(place)); };
  const size_t first = at + mark.size();
  if (mark == "$$") return text.find(mark, first + 1);
  const bool is_math = mark == "$";
  if (letter_at(first) == ' ' || (!is_math && at > 0 && (is_in_word(at - 1) || text[at - 1] == ')'))) return nowhere;
  for (size_t end = first + 1; end < text.size(); ++end) {
    if (text[end - 1] == '\\') continue;
    if (is_math && text[end] == '$') return text[end - 1] == ' ' || is_digit(letter_at(end + 1)) ? nowhere : end;
    if (is_math) continue;
    if (const size_t past_math = text[end] == '$' ? find_closing(text, end, "$") : nowhere; past_math != nowhere)
      end = past_math;
    if (text[end] != '*') continue;
    const size_t stars = std::min(text.find_first_not_of('*', end), text.size()) - end;
    const bool closes = (stars == mark.size() || stars == 3) && text[end - 1] != ' ' && !is_in_word(end + stars);
    if (closes) return end + stars - mark.size();
    end += stars - 1;
  }
  return nowhere;
}

void add_spans(std::string_view text, const ProseSpan& style, std::vector<ProseSpan>& spans) {
  spans.push_back(style);
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("\\$") || rest.starts_with("\\*")) {
      spans.back().text += text[++at];
      continue;
    }
    const std::string_view mark = rest.substr(0, rest.size() > 1 && rest[1] == rest[0] ? 2 : 1);
    const bool is_mark = mark[0] == '$' || (mark == "*" && !style.is_italic) || (mark == "**" && !style.is_bold);
    const size_t end = is_mark ? find_closing(text, at, mark) : nowhere;
    if (end == nowhere) {
      spans.back().text += is_mark ? mark : rest.substr(0, 1);
      at += is_mark ? mark.size() - 1 : 0;
      continue;
    }
    const std::string_view inside = text.substr(at + mark.size(), end - at - mark.size());
    if (mark[0] == '$') {
      spans.push_back(
          {.kind = mark == "$" ? ProseSpan::Kind::math : ProseSpan::Kind::display, .text = std::string(inside)});
    } else {
      add_spans(inside, {.is_bold = style.is_bold || mark == "**", .is_italic = style.is_italic || mark == "*"}, spans);
    }
    spans.push_back(style);
    at = end + mark.size() - 1;
  }
}

// Chinese and Japanese have no spaces, and break between any two characters but before their punctuation.
bool is_ideographic(char32_t character) { return character >= 0x2E80 && (character < 0xAC00 || character > 0xD7AF); }
bool clings(char32_t character) { return std::u32string_view(U"、。，！？：；）」』").find(character) != nowhere; }

class ProseLayout {
 public:
  explicit ProseLayout(const TypeSettings& settings) : settings_(settings) {}

  Typeset lay_out(std::string_view text) {
    for (const std::string_view paragraph : split(text, '\n')) {
      gap_ = paragraph_gap;
      for (const ProseSpan& span : spans_of(paragraph))
        span.kind == ProseSpan::Kind::words ? add_words(span) : add_math(span);
      end_lines();
    }
    return std::move(all_);
  }

 private:
  void add(Piece piece) {
    if (std::exchange(may_break_, false)) piece.break_cost = 0;
    piece.space_before += std::exchange(space_, 0);
    pieces_.push_back(std::move(piece));
  }

  void add_word(const std::u32string& word, FontStyle style) {
    if (word.empty()) return;
    Typeset ink = text_run(utf8::utf32to8(word), style, settings_.em, settings_);
    if (ink.width <= settings_.line_width || word.size() == 1) return add({std::move(ink)});
    for (const char32_t character : word) add_word({character}, style);
  }

  void add_words(const ProseSpan& span) {
    std::u32string word;
    for (const char32_t character : utf8::utf8to32(span.text)) {
      if (character <= ' ' || is_ideographic(character)) add_word(std::exchange(word, {}), span.style());
      if (character <= ' ') {
        space_ = settings_.word_space * settings_.em;
        may_break_ = true;
      } else if (is_ideographic(character)) {
        may_break_ = !clings(character);
        add_word({character}, span.style());
        may_break_ = true;
      } else {
        word += character;
      }
    }
    add_word(word, span.style());
    if (span.is_italic && !word.empty()) pieces_.back().ink.width += italic_overhang * settings_.em;
  }

  void add_math(const ProseSpan& span) {
    std::vector<std::string> problems;
    const bool is_display = span.kind == ProseSpan::Kind::display;
    std::vector<Piece> pieces =
        lay_out_math(read_latex(span.text, problems), is_display ? MathSize::display : MathSize::in_text, settings_);
    if (!is_display) {
      for (Piece& piece : pieces) add(std::move(piece));
      return;
    }
    end_lines();
    const Typeset formula = in_lines(pieces, settings_, settings_.em);
    const float left = std::max((settings_.line_width - formula.width) / 2, 0.0F);
    stack(all_, formula, {left, std::max(gap_, display_gap) * settings_.em}, settings_.em);
    gap_ = display_gap;
  }

  void end_lines() {
    if (pieces_.empty()) return;
    stack(all_, in_lines(pieces_, settings_), {0, std::exchange(gap_, 0) * settings_.em}, settings_.em);
    pieces_.clear();
  }

  const TypeSettings& settings_;
  Typeset all_;
  std::vector<Piece> pieces_;  // Of the lines that are not yet broken.
  float gap_ = 0, space_ = 0;
  bool may_break_ = false;
};

}  // namespace

std::vector<ProseSpan> spans_of(std::string_view paragraph) {
  std::vector<ProseSpan> spans;
  add_spans(utf8::replace_invalid(with_plain_letters(paragraph)), {}, spans);
  return spans;
}

Typeset typeset_prose(std::string_view text, const TypeSettings& settings) {
  return ProseLayout(settings).lay_out(text);
}

std::vector<std::string> problems_in_prose(std::string_view text) {
  std::vector<std::string> problems;
  for (const std::string_view paragraph : split(text, '\n')) {
    for (const ProseSpan& span : spans_of(paragraph)) {
      if (span.kind != ProseSpan::Kind::words) read_latex(span.text, problems);
    }
  }
  return problems;
}

}  // namespace fieldscope
