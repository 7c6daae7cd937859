#include "core/escape/sliced_pass.h"

#include <algorithm>

namespace fieldscope {

SampleGrid make_sample_grid(EscapeSample* samples, Size picture, int step, float dx, float dy) {
  const int width = divide_up(picture.width, step);
  return {.samples = samples,
          .width = width,
          .height = divide_up(picture.height, step),
          .left = float(step - picture.width) / 2 + dx,
          .top = float(picture.height - step) / 2 - dy,
          .step = float(step),
          .width_reciprocal = divide_up<u64>(u64{1} << 40, width)};
}

SlicedPass::SlicedPass(Backend& backend)
    : backend_(&backend),
      queue_(backend, 1),
      resumed_(backend, size_t(backend.info().processors) * most_slice_blocks_per_multiprocessor * slice_block_threads *
                            parked_bytes),
      parked_(backend, resumed_.size()),
      reports_(backend) {}

void SlicedPass::begin(const SampleGrid& grid, SliceLauncher launcher, bool only_glitched) {
  cancel();
  queue_.fill_bytes(0);
  slice_ = {.grid = grid, .queue = queue_.data(), .only_glitched = only_glitched};
  launcher_ = std::move(launcher);
  running_ = true;
}

void SlicedPass::cancel() {
  reports_.clear();
  launcher_ = nullptr;
  running_ = false;
  progress_ = 0;
}

void SlicedPass::launch(double budget_ms) {
  std::swap(resumed_, parked_);
  slice_.resumed = resumed_.data();
  slice_.parked = parked_.data();
  // Twice what budget_in_ns allows, so that `bench escape` can time a render of one second unsliced.
  slice_.budget_ns = static_cast<u32>(std::min(budget_ms * 1e6, 2e9));
  launcher_(*backend_, slice_);
  reports_.post(queue_.data());
  slice_.phase = slice_.next_phase();
}

bool SlicedPass::has_just_finished() {
  const std::optional<SliceQueue> report = reports_.take();
  if (!report) return false;
  u64 total = 0;
  u64 left = report->parked[report->last_parked];
  for (int group = 0; group < SampleGrid::groups; ++group) {
    const u32 size = slice_.grid.group_size(group);
    total += size;
    left += size - std::min(size, report->fresh[group].taken);
  }
  progress_ = 1 - double(left) / double(total);
  if (left > 0) return false;

  const auto index = static_cast<int>(report->worst_glitch & 0xffffffffU);
  worst_glitch_.reset();
  if (report->worst_glitch != 0) worst_glitch_ = SamplePlace{index % slice_.grid.width, index / slice_.grid.width};
  cancel();
  return true;
}

}  // namespace fieldscope
