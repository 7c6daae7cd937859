#include "app/ui/spectrum_text.h"

#include <cmath>
#include <format>

#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

constexpr double widest_double = 290;  // In decades, with room for the value.

}  // namespace

std::string scaled_text(double value, double log10_scale, int digits) {
  if (value == 0 || std::abs(log10_scale) < widest_double)
    return number_text(value == 0 ? 0 : value * std::pow(10, log10_scale), digits);
  const double decades = log10_scale + std::log10(std::abs(value)), exponent = std::floor(decades);
  return std::format("{}e{:.0f}", number_text(std::copysign(std::pow(10, decades - exponent), value), digits),
                     exponent);
}

double log10_length(const SpectrumScale& scale, glm::dvec2 bins) {
  const double aspect = std::pow(10, scale.log10_bin.y - scale.log10_bin.x);
  return scale.log10_bin.x + std::log10(std::hypot(bins.x, bins.y * aspect));
}

std::string place_text(const SpectrumScale& scale, glm::dvec2 bins) {
  return std::format("({}, {}) {}", scaled_text(bins.x, scale.log10_bin.x), scaled_text(bins.y, scale.log10_bin.y),
                     scale.unit);
}

std::string reading_text(const SpectrumScale& scale, const SpectrumReading& reading, int transforms) {
  std::string text = place_text(scale, reading.bin) + "\n";
  if (transforms == 1 && reading.bin != glm::ivec2()) {
    text += std::format("a period of {} {}\n", scaled_text(1, -log10_length(scale, reading.bin)), scale.length_unit);
  }
  return text + std::format("{} {} of the peak", scale.quantity, number_text(reading.over_peak, 4));
}

}  // namespace fieldscope
