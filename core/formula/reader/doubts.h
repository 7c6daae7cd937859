// Finds what reads as a product or a list but was probably meant otherwise: "c/pixel", "eta(z)", "df/dx", "min(x,
// 0,5)".
#pragma once

#include "core/formula/reader/token.h"

namespace fieldscope {

class Names;

// Whether `pieces`, which were typed as one word, are in no order that people write a product in.
bool looks_like_a_word(TokenSpan pieces, const Token& next, const Names& names);

FormulaDoubt doubt_about_word(const Token& word, TokenSpan pieces);

// Those that take more than one word to see. `tokens` are of one statement, with its names resolved.
std::vector<FormulaDoubt> doubts_about_phrases(TokenSpan tokens, const Names& names);

}  // namespace fieldscope
