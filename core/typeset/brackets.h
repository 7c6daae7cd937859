// Brackets and root signs of any height, as strokes.
#pragma once

#include "core/typeset/typeset.h"

namespace fieldscope {

// Of fraction bars and other strokes, in ems.
inline constexpr float stroke_ems = 0.065F;

// A bracket that holds what reaches so far from the baseline. A short one is the font's own.
Typeset bracket_round(std::string_view bracket, float ascent, float descent, float em, const TypeSettings& settings);

// `inside` under a root sign. `degree` may be empty.
Typeset under_root(const Typeset& inside, const Typeset& degree, float em);

}  // namespace fieldscope
