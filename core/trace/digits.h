// Writes a number that is known only to lie in an interval, with no digit that could be wrong.
#pragma once

#include <optional>
#include <string>

#include "core/plot/pixel/interval.h"

namespace fieldscope {

// What every number in the interval rounds to, at `most` significant digits or as many fewer as that takes. Zeros at
// the end are dropped only if all `most` are right. An interval that holds 0 has its digits counted from the size of
// `unit`. Nothing if not even one is right.
std::optional<std::string> right_digits(Interval<double> value, int most, double unit = 1);

// The number with the fewest decimal digits in the interval, as nearly as a double can be it.
double roundest_in(Interval<double> range);

}  // namespace fieldscope
