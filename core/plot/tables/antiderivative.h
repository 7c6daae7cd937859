// Turns the table of an integrand into that of its integral.
#pragma once

#include <functional>

#include "core/plot/tables/table_data.h"

namespace fieldscope {

// The result is 0 at the knot `base`, which stands for a bound within `doubt` of it. A piece's error is NaN where the
// integrand is undefined, and infinite where it is unbounded. The table is cut off where the integral ends, and may
// be left empty. `integrand` gives 0 where it is undefined.
void integrate_table(TableData& table, double base, double doubt, const std::function<double(double)>& integrand);

}  // namespace fieldscope
