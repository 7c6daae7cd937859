#include "core/export/page/markup.h"

#include <utf8.h>

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/formula/reader/token.h"
#include "core/typeset/latex.h"
#include "core/typeset/prose.h"

namespace fieldscope {
namespace {

using Kind = MathNode::Kind;
using Role = MathNode::Role;

std::string element(std::string_view tag, std::string_view inside, std::string_view attributes = "") {
  return std::format("<{0}{1}>{2}</{0}>", tag, attributes, inside);
}

std::string mathml(const MathNode& node);

std::string mathml_of_sign(const MathNode& node) {
  const std::string text = escaped_html(node.text);
  switch (node.role) {
    case Role::ordinary: break;
    case Role::function: return element("mi", text, R"( mathvariant="normal")");
    case Role::opening:
    case Role::closing: return element("mo", text, R"( stretchy="false" lspace="0" rspace="0")");
    case Role::relation: return element("mo", text, R"( stretchy="false" lspace=".28em" rspace=".28em")");
    case Role::binary: return element("mo", text, R"( lspace=".22em" rspace=".22em")");
    case Role::large:
    case Role::punctuation: return element("mo", text);
  }
  if (text == "′") return element("mo", text, R"( lspace=".12em" rspace="0")");  // Clear of a slanted f.
  if (node.style == FontStyle::italic) return element("mi", text);
  const char* style = node.style == FontStyle::bold ? R"( class="bold")" : "";
  if (!text.empty() && is_digit(text[0])) return element("mn", text, style);
  return element("mtext", replaced(text, " ", no_break_space), style);
}

// In a row, a function's name keeps its distance, and a sign with nothing before it keeps none.
std::string mathml_of_row(std::span<const MathNode> parts) {
  std::string row;
  for (size_t at = 0; at < parts.size(); ++at) {
    const MathNode& part = parts[at];
    const Role before = at > 0 ? parts[at - 1].role : Role::opening;
    const bool follows_value = before == Role::ordinary || before == Role::closing;
    const bool is_bare_operand = part.role == Role::ordinary && part.kind != Kind::fenced;
    if ((part.role == Role::function && follows_value) ||
        (before == Role::function && (is_bare_operand || part.role == Role::function))) {
      row += R"(<mspace width=".17em"></mspace>)";
    }
    const bool is_unary = part.kind == Kind::text && ((part.role == Role::binary && !follows_value) ||
                                                      (part.role == Role::relation && parts.size() == 1));
    row += is_unary ? element("mo", escaped_html(part.text), R"( lspace="0" rspace="0")") : mathml(part);
  }
  return element("mrow", row);
}

std::string mathml_of_scripts(const MathNode& node) {
  const MathNode &base = node.parts[0], &below = node.parts[1], &above = node.parts[2];
  const bool is_limit = base.role == Role::function && (base.text == "lim" || base.text == "max" || base.text == "min");
  const bool stacks = is_limit || base.text == "∑" || base.text == "∏";
  const std::string sign =
      is_limit ? element("mo", base.text, R"( movablelimits="true" lspace="0" rspace="0")") : mathml(base);
  if (above.is_empty()) return element(stacks ? "munder" : "msub", sign + mathml(below));
  if (below.is_empty()) return element(stacks ? "mover" : "msup", sign + mathml(above));
  return element(stacks ? "munderover" : "msubsup", sign + mathml(below) + mathml(above));
}

bool is_tall(const MathNode& node) {
  if (node.kind == Kind::fraction || node.kind == Kind::cases || node.role == Role::large) return true;
  return node.kind == Kind::scripts ? is_tall(node.parts[0]) : std::ranges::any_of(node.parts, is_tall);
}

// In some fonts a bracket that grows at all grows far too much.
std::string mathml_of_fence(const std::string& opening, const std::string& inside, const std::string& closing,
                            bool grows) {
  const auto bracket = [&](const std::string& text) {
    const std::string attributes = std::format(R"( stretchy="{}" symmetric="true" lspace="0" rspace="0")", grows);
    return text.empty() ? "" : element("mo", escaped_html(text), attributes);
  };
  return element("mrow", bracket(opening) + inside + bracket(closing));
}

std::string mathml_of_cases(const MathNode& node) {
  std::string rows;
  for (const MathNode& row : node.parts) {
    std::string cells;
    for (const MathNode& cell : row.parts) cells += element("mtd", mathml(cell));
    rows += element("mtr", cells);
  }
  return mathml_of_fence("{", element("mtable", rows), "", true);
}

std::string mathml(const MathNode& node) {
  switch (node.kind) {
    case Kind::group: break;
    case Kind::text: return mathml_of_sign(node);
    case Kind::space: return std::format(R"(<mspace width="{:.2f}em"></mspace>)", node.ems);
    case Kind::fraction: return element("mfrac", mathml(node.parts[0]) + mathml(node.parts[1]));
    case Kind::binomial:
      return mathml_of_fence(
          "(", element("mfrac", mathml(node.parts[0]) + mathml(node.parts[1]), R"( linethickness="0")"), ")", true);
    case Kind::root:
      return node.parts[1].is_empty() ? element("msqrt", mathml(node.parts[0]))
                                      : element("mroot", mathml(node.parts[0]) + mathml(node.parts[1]));
    case Kind::scripts: return mathml_of_scripts(node);
    case Kind::fenced: return mathml_of_fence(node.text, mathml(node.parts[0]), node.closing, is_tall(node));
    case Kind::overline: return element("mrow", mathml(node.parts[0]), R"( class="overline")");
    case Kind::cases: return mathml_of_cases(node);
  }
  return mathml_of_row(node.parts);
}

// Browsers break no line within one <math>, so a long formula becomes several. Each ends outside all brackets.
size_t unbroken_length(std::span<const MathNode> parts) {
  constexpr size_t shortest = 4;
  int depth = 0;
  for (size_t at = 0; at + shortest / 2 < parts.size(); ++at) {
    const MathNode& part = parts[at];
    if (part.kind == Kind::text && part.text != "!")
      depth += int(part.role == Role::opening) - int(part.role == Role::closing);
    const bool is_gap = part.role == Role::relation || part.role == Role::binary || part.ems >= 1;
    if (is_gap && depth <= 0 && at >= shortest) return at + 1;
  }
  return parts.size();
}

// Browsers would start a line with a comma that follows mathematics.
std::vector<ProseSpan> with_clinging_punctuation(std::vector<ProseSpan> spans) {
  for (size_t at = 1; at < spans.size(); ++at) {
    std::string& words = spans[at].text;
    if (spans[at - 1].kind != ProseSpan::Kind::math || words.find_first_of(",.;:?") != 0) continue;
    spans[at - 1].text += std::format(R"( \text{{{}}})", words[0]);
    words.erase(0, 1);
  }
  return spans;
}

}  // namespace

std::string escaped_html(std::string_view text) {
  std::string escaped;
  for (const char character : utf8::replace_invalid(text)) {
    if (std::string_view("&<>\"'").find(character) != std::string_view::npos) {
      escaped += std::format("&#{};", int(character));
    } else {
      escaped += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
    }
  }
  return escaped;
}

std::string latex_html(std::string_view latex, bool is_displayed) {
  std::vector<std::string> unheeded;  // They were reported when the lesson was read.
  MathNode whole = read_latex(latex, unheeded);
  while (whole.parts.size() == 1 && whole.parts[0].kind == Kind::group) whole = MathNode(std::move(whole.parts[0]));
  std::string html;
  for (std::span<const MathNode> rest = whole.parts; !rest.empty();) {
    const size_t length = unbroken_length(rest);
    html += element("math", mathml_of_row(rest.first(length)), is_displayed ? R"( displaystyle="true")" : "");
    rest = rest.subspan(length);
  }
  return element("span", html, is_displayed ? R"( class="display" dir="ltr")" : R"( dir="ltr")");
}

std::string prose_html(std::string_view paragraph) {
  std::string html;
  for (const ProseSpan& span : with_clinging_punctuation(spans_of(paragraph))) {
    if (span.kind != ProseSpan::Kind::words) {
      html += latex_html(span.text, span.kind == ProseSpan::Kind::display);
    } else if (!span.text.empty()) {
      const std::string words = span.is_italic ? element("em", escaped_html(span.text)) : escaped_html(span.text);
      html += span.is_bold ? element("strong", words) : words;
    }
  }
  return html;
}

}  // namespace fieldscope
