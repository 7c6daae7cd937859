#include "core/analysis/spectral_line.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

// Samples on each side whose median is the background.
constexpr int reach = 12;
// Noise passes this multiple of its median once in 2^25 samples.
constexpr double least_contrast = 5;
// Nearer to zero there is no room for a background on the inner side, and the outer side lies lower by nature.
constexpr int least_inner_room = 6;
constexpr double least_outer_contrast = 12;
// Of the highest magnitude. Anything less is rounding.
constexpr double least_background = 1e-6;

// The share of the contrast that is enough for a line, where a series of harmonics expects one.
constexpr double expected_share = 0.4;

struct Candidate {
  SpectralLine line;
  double magnitude;
  double distinctness;  // The contrast, over the least that is needed.
};

// Of up to `count` samples after `from`, in `direction`.
double median_beside(const std::vector<double>& values, int from, int direction, int count) {
  std::vector<double> side;
  for (int at = from + direction; at >= 0 && at < std::ssize(values) && std::ssize(side) < count; at += direction) {
    side.push_back(values[at]);
  }
  const auto middle = side.begin() + (std::ssize(side) - 1) / 2;
  std::ranges::nth_element(side, middle);
  return side.empty() ? 0 : *middle;
}

// From the highest sample to the true frequency. Untapered, a wave's magnitudes fall off as 1 / distance; a taper's
// lobe is nearly Gaussian.
double shift_to_summit(double before, double top, double after, Taper taper) {
  if (taper == Taper::none) return after > before ? after / (top + after) : -before / (top + before);
  if (before <= 0 || after <= 0) return 0;
  return std::log(after / before) / (2 * std::log(top / before * top / after));
}

// Whether `line` is a multiple of `lower`, and half the other multiples are there too. A square wave has just the odd
// ones.
bool is_harmonic(const Candidate& line, const Candidate& lower, const std::vector<Candidate>& candidates,
                 double highest) {
  constexpr double tolerance = 0.6;  // In bins.
  const int order = int(std::lround(line.line.bins_from_zero / lower.line.bins_from_zero));
  const double step = line.line.bins_from_zero / order;
  if (order < 2 || std::abs(step - lower.line.bins_from_zero) > tolerance) return false;
  const int expected = std::min(order + 2, int(highest / step));
  int found = 0;
  for (int multiple = 1; multiple <= expected; ++multiple) {
    found += int(std::ranges::any_of(candidates, [&](const Candidate& other) {
      return std::abs(other.line.bins_from_zero - multiple * step) <= tolerance;
    }));
  }
  return order == 2 ? 2 * found > expected : 2 * found >= expected;
}

}  // namespace

std::optional<SpectralLine> fundamental_line(const ProfileReport& spectrum) {
  const std::vector<double>& values = spectrum.values;
  const auto bins_from_zero = [&](double sample) {
    const PixelPoint place = spectrum.place(sample);
    return std::hypot(place.x - std::floor(spectrum.grid.width / 2.0),
                      place.y - std::floor(spectrum.grid.height / 2.0));
  };
  const int count = static_cast<int>(values.size());
  int zero = 0;
  for (int sample = 1; sample < count; ++sample) zero = bins_from_zero(sample) < bins_from_zero(zero) ? sample : zero;
  const bool is_defined = std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
  if (count < 3 || !is_defined || bins_from_zero(zero) > 1) return std::nullopt;

  const double floor = least_background * std::ranges::max(values);
  std::vector<Candidate> candidates;
  for (int sample = 1; sample + 1 < count; ++sample) {
    const int away = std::abs(sample - zero), outward = sample > zero ? 1 : -1;
    if (away < 2 || values[sample] <= values[sample - 1] || values[sample] < values[sample + 1]) continue;
    const double outer = std::max(median_beside(values, sample, outward, reach), floor);
    const double inner = median_beside(values, sample, -outward, std::min(reach, away - 1));
    const double needed =
        away < least_inner_room ? least_outer_contrast * outer : least_contrast * std::max(inner, outer);
    if (values[sample] < expected_share * needed) continue;
    const double shift = shift_to_summit(values[sample - 1], values[sample], values[sample + 1], spectrum.taper);
    candidates.push_back({{sample, bins_from_zero(sample + shift)}, values[sample], values[sample] / needed});
  }
  std::ranges::sort(candidates, {}, [](const Candidate& one) { return one.line.bins_from_zero; });

  // Lines that come by chance are barely distinct, but at low frequencies they are strong.
  constexpr double surely_distinct = 1.5, least_strength = 0.4;
  double needed = 1;
  for (const Candidate& one : candidates) needed = std::max(needed, std::min(one.distinctness, surely_distinct));
  const auto strength = [&](const Candidate& one) { return one.distinctness >= needed ? one.magnitude : 0; };
  const auto strongest = std::ranges::max_element(candidates, {}, strength);
  if (strongest == candidates.end() || strength(*strongest) == 0) return std::nullopt;
  const double highest = std::max(bins_from_zero(1), bins_from_zero(count - 2));
  const auto fundamental = std::find_if(candidates.begin(), strongest, [&](const Candidate& lower) {
    return lower.magnitude >= least_strength * strongest->magnitude &&
           is_harmonic(*strongest, lower, candidates, highest);
  });
  return fundamental->line;
}

}  // namespace fieldscope
