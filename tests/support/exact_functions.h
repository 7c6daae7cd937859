// The special functions that MPC lacks, by methods that are slow but plainly right.
#pragma once

#include "core/math/big_complex.h"

namespace fieldscope {

// They work at the precision of `result`, as MPC's functions do, but lose up to 64 bits of it.
int exact_log_gamma(mpc_ptr result, mpc_srcptr z, mpc_rnd_t rounding);
int exact_gamma(mpc_ptr result, mpc_srcptr z, mpc_rnd_t rounding);
int exact_erf(mpc_ptr result, mpc_srcptr z, mpc_rnd_t rounding);
int exact_erfc(mpc_ptr result, mpc_srcptr z, mpc_rnd_t rounding);

}  // namespace fieldscope
