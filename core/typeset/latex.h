// Reads the part of LaTeX's mathematics that formulas and captions need.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/typeset/typeset.h"

namespace fieldscope {

struct MathNode {
  enum class Kind {
    group,
    text,
    space,
    fraction,  // Its parts are the top and the bottom.
    binomial,  // Likewise.
    root,      // What is under the sign, and the degree.
    scripts,   // The base, the subscript and the superscript.
    fenced,    // One part, between brackets that grow to fit it.
    overline,
    cases,  // Rows, whose parts are cells.
  };
  // Decides the space round it.
  enum class Role { ordinary, function, large, binary, relation, opening, closing, punctuation };

  Kind kind = Kind::group;
  Role role = Role::ordinary;
  std::vector<MathNode> parts;
  std::string text, closing;  // A fence has both; either may be empty.
  FontStyle style = FontStyle::regular;
  float ems = 0;  // Of a space.

  bool is_empty() const { return kind == Kind::group && parts.empty(); }
};

// Takes any text. What it cannot read stays as it was typed, and gets a sentence in `problems`.
MathNode read_latex(std::string_view text, std::vector<std::string>& problems);

// Whether \name is a Greek letter.
bool is_latex_letter(std::string_view name);

}  // namespace fieldscope
