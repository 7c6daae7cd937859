#include "core/render/colour_range.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "core/base/error.h"

namespace fieldscope {
namespace {

constexpr double largest_value = 1e307;     // So that differences stay finite.
constexpr double narrowest_range = 1e-300;  // So that its reciprocal does.
constexpr double tail_share = 0.03, tip_share = 0.001;
constexpr double easing_ms = 120;

// The last few samples of a peak lie close together, and those of a pole far apart. The choice is gradual, so that a
// small move of the view is a small change of colour.
template <class Order>
double end_of_range(std::span<double> half, double middle, Order outermost_first) {
  // Each selection leaves the samples beyond it in front, so the next has few to look at.
  const auto select = [&, all = 2.0 * double(half.size())](double share) {
    const auto rank = static_cast<size_t>(share * all);
    std::ranges::nth_element(half, half.begin() + std::ptrdiff_t(rank), outermost_first);
    half = half.first(rank + 1);
    return half.back();
  };
  const double tail = select(tail_share), tip = select(tip_share), extreme = select(0);
  const double steepness = tip == middle ? 0 : (extreme - tip) / (tip - middle);
  return std::lerp(tail, extreme, std::clamp(2 - 5 * steepness, 0.0, 1.0));
}

}  // namespace

void validate(const std::optional<ColourRange>& range) {
  if (range && !(range->low < range->high && std::isfinite(range->high - range->low))) {
    throw BadInput("a colour range must run from a finite number to a larger one");
  }
}

ColourRange automatic_range(std::vector<double> samples, double rounding) {
  std::erase_if(samples, [](double value) { return !(std::abs(value) < largest_value); });
  if (samples.empty()) return {-1, 1};
  const auto [least, most] = std::ranges::minmax(samples);
  const size_t half = (samples.size() + 1) / 2;
  std::ranges::nth_element(samples, samples.begin() + std::ptrdiff_t(half - 1));
  const double middle = samples[half - 1];
  const auto is_flat = [&](ColourRange range) {
    return range.high - range.low <= std::max(narrowest_range, 16 * rounding * std::abs(middle));
  };
  const ColourRange robust{end_of_range(std::span(samples).first(half), middle, std::less()),
                           end_of_range(std::span(samples).last(half), middle, std::greater())};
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
