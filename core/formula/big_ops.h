// Each operation in MPC, with the meanings of pixel/complex_ops.h.
#pragma once

#include "core/formula/pixel/tape.h"
#include "core/math/big_complex.h"

namespace fieldscope {

// At the precision of `result`, which must be none of the operands. The functions that MPC lacks, those with
// Property::series, give NaN unless their operand is real; so does one that would spend minutes on a vast argument.
void execute_big(Instruction step, const BigComplex& a, const BigComplex& b, const BigComplex& c, BigComplex& result);

}  // namespace fieldscope
