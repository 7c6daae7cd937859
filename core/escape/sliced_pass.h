// Fills one grid of samples, slice by slice.
#pragma once

#include <optional>

#include "core/escape/slice_launcher.h"
#include "core/render/mailbox.h"
#include "core/scene/view.h"

namespace fieldscope {

// A grid with one sample for each square of `step` pixels, displaced from its centre by (dx, dy) pixels.
SampleGrid make_sample_grid(EscapeSample* samples, Size picture, int step = 1, float dx = 0, float dy = 0);

class SlicedPass {
 public:
  explicit SlicedPass(Backend& backend);

  // Drops the pass under way, if any.
  void begin(const SampleGrid& grid, SliceLauncher launcher, bool only_glitched);
  void cancel();
  bool is_running() const { return running_; }

  // Reads what finished slices have reported. True once, when every sample is written.
  bool has_just_finished();
  // Queues one more slice. Slices queued after the last sample end at once, so none has to wait for a report.
  void launch(double budget_ms);

  // Whether the pass has shown that it will take long enough to be watched, and is not yet interlaced.
  bool is_worth_interlacing() const;
  // Goes on in the interlaced order, with the samples that are still pending. The results are the same.
  void interlace();
  // The distance between the samples that an interlaced pass has all but finished, down to 2. Nothing before its first.
  std::optional<int> finished_spacing() const;
  bool is_interlaced() const { return running_ && slice_.grid.blocks > 0; }

  double progress() const { return head_start_ + (1 - head_start_) * progress_; }
  // Of the finished pass: the sample that glitched worst, if any did.
  std::optional<SamplePlace> worst_glitch() const { return worst_glitch_; }

 private:
  Backend* backend_;
  Buffer<SliceQueue> queue_;
  Buffer<std::byte> resumed_, parked_;
  Mailbox<SliceQueue> reports_;

  Slice slice_{};
  SliceLauncher launcher_;
  bool running_ = false;
  double progress_ = 0, taken_ = 0;  // Shares of the samples that are finished, and that are begun.
  double head_start_ = 0;            // The progress before it was interlaced.
  int launches_ = 0;
  double reported_ms_ = 0;  // The budgets of the slices that progress_ counts.
  double budget_ms_ = 0;
  std::optional<SamplePlace> worst_glitch_;
};

}  // namespace fieldscope
