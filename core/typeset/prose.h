// Captions: paragraphs with **bold**, *italics*, $mathematics$ and $$displayed mathematics$$.
#pragma once

#include "core/typeset/typeset.h"

namespace fieldscope {

// A stretch of a paragraph in one style. Mathematics is in LaTeX.
struct ProseSpan {
  enum class Kind { words, math, display };

  Kind kind = Kind::words;
  bool is_bold = false, is_italic = false;
  std::string text;

  FontStyle style() const {
    return is_bold ? (is_italic ? FontStyle::bold_italic : FontStyle::bold)
                   : (is_italic ? FontStyle::italic : FontStyle::regular);
  }
};

std::vector<ProseSpan> spans_of(std::string_view paragraph);

// Each line of `text` is a paragraph. A mark counts only if it is closed and hugs its words, so "$5 or $6" and "2*x*y"
// stay as they are; so does any mark after a backslash.
Typeset typeset_prose(std::string_view text, const TypeSettings& settings);

// A sentence on each thing in its mathematics that cannot be typeset.
std::vector<std::string> problems_in_prose(std::string_view text);

}  // namespace fieldscope
