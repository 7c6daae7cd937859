// The functions whose names count only before a bracket. Elsewhere zeta is a slider, and sinc is the sine of c.
#pragma once

#include "core/formula/reader/names.h"
#include "core/formula/reader/statements.h"

namespace fieldscope {

// "J" and "Y" take their order last. What one makes of its arguments may throw BadInput.
const Builtin* find_called_function(std::string_view name);
bool is_called_function(Op op);

// How many letters at the end of the word at `at` call such a function; also as J_0 does. It may be none.
size_t called_letters(TokenSpan tokens, size_t at);

// Whether "zeta(x) = 0" or the like, which has the form of a definition, is an equation instead.
bool is_equation_of_call(TokenSpan statement, const Heading& heading);

// For a formula from before these names and d/dx had meanings: the same, spelled so that they are sliders still.
std::string with_former_meaning(std::string text);

}  // namespace fieldscope
