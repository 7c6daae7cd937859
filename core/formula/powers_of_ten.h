// Makes a formula in x and y one in their logarithms, which is how layers follow logarithmic axes.
#pragma once

#include "core/formula/formula.h"
#include "core/scene/figure.h"

namespace fieldscope {

// With 10^x in place of x, or 10^y in place of y, also within z.
std::shared_ptr<const Formula> with_powers_of_ten(std::shared_ptr<const Formula> plain, LogarithmicAxes axes);

}  // namespace fieldscope
