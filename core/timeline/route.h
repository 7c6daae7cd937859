// Curves in t that a number can follow.
#pragma once

#include <string_view>

#include "core/math/decimal.h"

namespace fieldscope {

// The edge of the Mandelbrot set's main body, anticlockwise from its cusp, with t in turns.
inline constexpr std::string_view cardioid_route = "cardioid";

// `route` is that name, or a formula in t. Throws BadInput.
DecimalComplex point_on_route(std::string_view route, const Decimal& t, int digits);

// The same in hardware numbers, for a line of many points.
Complex<double> point_on_cardioid(double turns);
// The t, from 0 to 1, of a point of the cardioid near `c`.
double turns_round_cardioid(Complex<double> c);

}  // namespace fieldscope
