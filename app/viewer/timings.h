// A record of times in milliseconds, in memory that does not grow however long the window stays open.
#pragma once

#include <cstdint>
#include <map>

namespace fieldscope {

class Timings {
 public:
  void add(double ms);

  std::uint64_t count() const { return count_; }
  // The time that `share` of them do not exceed, rounded up to three digits. Zero if there are none.
  double quantile(double share) const;
  double share_within(double ms) const;

 private:
  std::map<double, std::uint64_t> counts_;
  std::uint64_t count_ = 0;
};

}  // namespace fieldscope
