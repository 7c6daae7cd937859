// Fills a cloud's counts in slices, after the trials of importance sampling if its plan has them.
#pragma once

#include <memory>
#include <optional>

#include "core/cloud/cloud_plan.h"
#include "core/cloud/importance.h"
#include "core/cloud/kernels.h"
#include "core/render/mailbox.h"

namespace fieldscope {

class CloudCounter {
 public:
  explicit CloudCounter(Backend& backend);

  // Begins anew, unless both are what it has. During trials the counts from before stay, if they fit the picture.
  void start(const std::shared_ptr<const CloudMap>& map, const CloudPlan& plan);
  Step advance(double budget_ms);

  const CloudPlan& plan() const { return *plan_; }
  bool is_in_trials() const { return search_.has_value(); }
  bool is_done() const { return !search_ && known_.finished == plan_->orbits; }
  // Of the pass under way.
  int slices() const { return slices_; }
  const CloudTally& known_tally() const { return known_; }

  const CloudTally* tally() const { return tallies_.data(); }
  CloudCounts counts() const;
  // What a count is worth: 1, but for importance sampling.
  double scale() const { return plan_->by_importance ? weighted_.count_per_weight : 1; }

 private:
  void load_code();
  void load_uniforms();
  void begin_pass();
  void clear_counts();
  void end_trial();
  u64 pass_orbits() const;
  CloudTally* pass_tally() const { return tallies_.data() + (search_ ? 1 : 0); }
  template <class Real>
  void launch(double budget_ms);

  Backend* backend_;
  std::shared_ptr<const CloudMap> map_;
  std::optional<CloudPlan> plan_;
  Kernel compiled_;
  std::optional<ImportanceSearch> search_;
  WeightedBoxes weighted_;
  CloudTally known_{};
  int slices_ = 0;

  Buffer<Instruction> tape_;
  Buffer<std::byte> uniforms_, lanes_, parked_slots_;
  Buffer<u64> counts_, scores_;
  Buffer<u32> recent_;
  Buffer<SampleBox> boxes_;
  Buffer<BoxLottery::Class> classes_;
  Buffer<CloudTally> tallies_;  // Of the real pass, and of a trial.
  Mailbox<CloudTally> mailbox_;
};

}  // namespace fieldscope
