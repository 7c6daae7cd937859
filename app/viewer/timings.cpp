#include "app/viewer/timings.h"

#include <cmath>

namespace fieldscope {

void Timings::add(double ms) {
  const double scale = ms < 10 ? 100 : ms < 100 ? 10 : 1;
  ++counts_[std::ceil(ms * scale) / scale];
  ++count_;
}

double Timings::quantile(double share) const {
  std::uint64_t seen = 0;
  for (const auto& [ms, count] : counts_) {
    seen += count;
    if (double(seen) >= share * double(count_)) return ms;
  }
  return 0;
}

double Timings::share_within(double ms) const {
  std::uint64_t within = 0;
  for (const auto& [time, count] : counts_) within += time <= ms ? count : 0;
  return count_ == 0 ? 0 : double(within) / double(count_);
}

}  // namespace fieldscope
