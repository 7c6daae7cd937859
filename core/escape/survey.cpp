#include "core/escape/survey.h"

#include <algorithm>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

Survey::Survey(std::span<const EscapeSample> samples) {
  std::vector<double> counts;
  counts.reserve(samples.size());
  for (const EscapeSample& sample : samples) {
    if (sample.fate == Fate::escaped || sample.fate == Fate::converged)
      counts.push_back(sample.count + sample.fraction / 65536.0);
    if (sample.fate == Fate::undecided) undecided_share += 1.0 / double(samples.size());
  }
  if (counts.empty()) return;
  const auto at_share = [&](double share) { return counts.begin() + std::lround(share * double(counts.size() - 1)); };
  const auto low = at_share(0.005);
  const auto middle = at_share(0.5);
  const auto high = at_share(0.98);
  std::nth_element(counts.begin(), middle, counts.end());
  std::nth_element(counts.begin(), low, middle);
  std::nth_element(middle + 1, std::max(high, middle + 1), counts.end());
  range = {*low, *middle, *high};
}

std::optional<u32> Survey::higher_limit(u32 limit, u32 reference_length) const {
  constexpr double share_unnoticed = 0.001;
  // Orbits still going at this many times the usual count are taken for interior that detection cannot prove.
  constexpr double patience = 24;
  // With no count to go by. A deep view's counts are some multiple of its reference's length.
  const double blind_limit = std::max(65'536.0, 1024.0 * reference_length);
  const double enough = range ? patience * range->high : blind_limit;
  if (undecided_share <= share_unnoticed || limit >= enough || limit == FractalLayer::max_iterations)
    return std::nullopt;
  return static_cast<u32>(std::min<u64>(u64{limit} * 4, FractalLayer::max_iterations));
}

}  // namespace fieldscope
