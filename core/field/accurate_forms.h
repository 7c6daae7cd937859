// Replaces the reader's definitions of a few functions with forms that keep their digits.
#pragma once

#include "core/formula/formula.h"

namespace fieldscope {

// The reader writes acot, cot and fmod in ways that suit intervals and perturbation, but that cancel or overflow at
// large arguments. No value changes but by rounding.
Formula with_accurate_forms(Formula formula);

}  // namespace fieldscope
