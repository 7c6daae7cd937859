#include "app/ui/sliders/slider_steps.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {

double stepped(const Parameter& parameter, double value) {
  const double step = parameter.step;
  if (!(step > 0)) return value;
  constexpr double rounding = 1e-9;  // 0.3 / 0.1 is just under 3.
  const double first = std::ceil(parameter.low / step - rounding), last = std::floor(parameter.high / step + rounding);
  if (first > last || !std::isfinite(last - first)) return value;
  return std::clamp(std::round(value / step), first, last) * step + 0.0;
}

}  // namespace fieldscope
