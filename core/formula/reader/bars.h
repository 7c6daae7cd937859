// Decides what each "|" is: the start of an absolute value, its end, or the "or" of C and MATLAB.
#pragma once

#include "core/formula/reader/token.h"

namespace fieldscope {

// Leaves no Sign::bar. Bars that no reading pairs up are left for the parser to complain about.
void resolve_bars(Tokens& tokens);

}  // namespace fieldscope
