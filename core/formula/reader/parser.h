// The grammar of one expression or relation.
#pragma once

#include "core/formula/reader/names.h"

namespace fieldscope {

// The parameter that stands for the sign of "±" until the relation is split in two.
constexpr std::string_view either_sign = "±";

// `tokens` are those of `text`, with bars and names resolved, and end with Sign::end. Throws FormulaError.
NodeId parse_tokens(TokenSpan tokens, std::string_view text, Names& names, Builder& builder);

}  // namespace fieldscope
