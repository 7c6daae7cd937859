#include "core/field/colour_range.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

constexpr double largest_value = 1e307;     // So that differences stay finite.
constexpr double narrowest_range = 1e-300;  // So that its reciprocal does.
constexpr double tail_share = 0.03, tip_share = 0.001;
constexpr double easing_ms = 120;

double quantile(std::vector<double>& samples, double share) {
  const auto nth = samples.begin() + std::lround(share * double(samples.size() - 1));
  std::nth_element(samples.begin(), nth, samples.end());
  return *nth;
}

// The last few samples of a peak lie close together, and those of a pole far apart. The choice is gradual, so that a
// small move of the view is a small change of colour.
double end_of_range(double extreme, double tip, double tail, double opposite) {
  const double steepness = tip == opposite ? 0 : (extreme - tip) / (tip - opposite);
  return std::lerp(tail, extreme, std::clamp(2 - 5 * steepness, 0.0, 1.0));
}

}  // namespace

ColourRange automatic_range(std::vector<double> samples, double rounding) {
  std::erase_if(samples, [](double value) { return !(std::abs(value) < largest_value); });
  if (samples.empty()) return {-1, 1};
  const auto [least, most] = std::ranges::minmax(samples);
  const double middle = quantile(samples, 0.5);
  const auto is_flat = [&](ColourRange range) {
    return range.high - range.low <= std::max(narrowest_range, 16 * rounding * std::abs(middle));
  };
  const ColourRange robust{
      end_of_range(least, quantile(samples, tip_share), quantile(samples, tail_share), middle),
      end_of_range(most, quantile(samples, 1 - tip_share), quantile(samples, 1 - tail_share), middle)};
  if (!is_flat(robust)) return robust;
  if (!is_flat({least, most})) return {least, most};
  const double margin = std::max(1.0, std::abs(middle) / 2);
  return {middle - margin, middle + margin};
}

ColourRange eased(ColourRange shown, ColourRange target, double ms) {
  constexpr double far = 8, arrived = 1e-3;
  const double keep = std::exp(-ms / easing_ms);
  const double gap = std::max(std::abs(shown.low - target.low), std::abs(shown.high - target.high));
  const double width = std::min(target.high - target.low, shown.high - shown.low);
  if (gap > far * width || gap * keep < arrived * width) return target;
  return {std::lerp(target.low, shown.low, keep), std::lerp(target.high, shown.high, keep)};
}

double contour_step(ColourRange range) {
  constexpr double most_lines = 20;
  const double least = range.high / most_lines - range.low / most_lines;
  const double decade = std::pow(10.0, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * decade >= least) return multiple * decade;
  }
  return 10 * decade;
}

}  // namespace fieldscope
