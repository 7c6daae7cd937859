// Cuts plain text, Unicode, source code and LaTeX into tokens.
#pragma once

#include <string_view>

#include "core/formula/reader/token.h"

namespace fieldscope {

// The last token is Sign::end. Throws FormulaError.
Tokens tokenise(std::string_view text);

}  // namespace fieldscope
