// Checks a picture drawn in floats against doubles, at the coarse pass's samples: a formula may overflow or cancel in
// floats however large its pixels are.
//
// Chaotic orbits differ under any rounding. So doubles are run again a small step aside, and floats fail only if they
// disagree with doubles clearly more often than that step does.
#pragma once

#include "core/escape/direct_plan.h"

namespace fieldscope {

class FloatCheck {
 public:
  enum class Verdict { open, floats_hold, floats_fail };

  explicit FloatCheck(Backend& backend);

  // False if the job needs no check, or is too deep for one.
  bool begin(const EscapeJob& job, const SampleGrid& coarse, u64 limit);

  // While the verdict is open: run this pass, fetch it, and once that ticket is done, judge.
  const SampleGrid& grid() const { return grid_; }
  SliceLauncher launcher() const { return plan_.launcher(limit_); }
  Ticket fetch();
  Verdict judge(std::span<const EscapeSample> in_floats);

 private:
  Backend* backend_;
  DirectPlan plan_;
  SampleGrid grid_{};
  u64 limit_ = 0;
  Buffer<EscapeSample> on_device_, fetched_;
  std::vector<EscapeSample> in_doubles_;  // Empty until the first pass is judged.
};

}  // namespace fieldscope
