// Lays out mathematics, much as TeX does, but in pieces between which a line may break.
#pragma once

#include "core/typeset/latex.h"

namespace fieldscope {

enum class MathSize {
  display,  // Fractions at full size, and a sum's limits above and below it.
  in_text,
};

// A fraction or a root that is wider than a line is written with brackets, so that it can break too.
std::vector<Piece> lay_out_math(const MathNode& math, MathSize size, const TypeSettings& settings);

// Each of `formulas` starts a line. They are LaTeX, with no mistakes to report.
Typeset typeset_formulas(std::span<const std::string> formulas, const TypeSettings& settings);

}  // namespace fieldscope
