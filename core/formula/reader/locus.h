// Rewrites a relation between complex numbers as one between the reals x and y, with z = x + iy.
#pragma once

#include "core/formula/reader/builder.h"
#include "core/formula/reader/token.h"

namespace fieldscope {

// A refusal points at `place`.
NodeId lower_locus(Builder& builder, NodeId root, const Token& place);

}  // namespace fieldscope
