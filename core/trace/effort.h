// The bound on the work of one search.
#pragma once

#include <stop_token>

#include "core/base/stopwatch.h"
#include "core/math/portable.h"

namespace fieldscope {

class Effort {
 public:
  explicit Effort(std::stop_token stop = {}, double most_ms = infinity<double>())
      : stop_(std::move(stop)), most_ms_(most_ms) {}

  bool is_spent() {
    const bool is_over = stop_.stop_requested() || clock_.elapsed_ms() > most_ms_;
    if (is_over) cut_short();
    return is_over;
  }
  void cut_short() { was_cut_short_ = true; }
  // Then what was found is right, but there may be more.
  bool was_cut_short() const { return was_cut_short_; }

 private:
  std::stop_token stop_;
  double most_ms_;
  Stopwatch clock_;
  bool was_cut_short_ = false;
};

}  // namespace fieldscope
