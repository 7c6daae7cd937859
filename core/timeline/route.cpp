#include "core/timeline/route.h"

#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formula/constant.h"
#include "core/math/complex_functions.h"

namespace fieldscope {

// On the cardioid, z^2+c has a fixed point whose multiplier m has length 1, and c = m/2 - m^2/4.
DecimalComplex point_on_route(std::string_view route, const Decimal& t, int digits) {
  const std::string_view formula = route == cardioid_route ? "exp(2 pi i t)/2 - exp(4 pi i t)/4" : route;
  return at_place("the curve " + quoted_excerpt(route) + " has no point at t = " + t.text(),
                  [&] { return evaluate_at_t(formula, t, digits); });
}

Complex<double> point_on_cardioid(double turns) {
  const Complex<double> multiplier = complex_exp(Complex<double>{0, 2 * half_turn * turns});
  return multiplier * 0.5 - square(multiplier) * 0.25;
}

double turns_round_cardioid(Complex<double> c) {
  constexpr Complex<double> one{1, 0};
  const double turns = argument(one - complex_sqrt(one - c * 4.0)) / (2 * half_turn);
  return std::isfinite(turns) ? turns - std::floor(turns) : 0;
}

}  // namespace fieldscope
