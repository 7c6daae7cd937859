#include "core/escape/sliced_pass.h"

#include <algorithm>
#include <cstddef>
#include <utility>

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
  slice_ = {.grid = grid, .queue = queue_.data(), .is_selective = only_glitched, .wanted = Fate::glitched};
  launcher_ = std::move(launcher);
  running_ = true;
}

void SlicedPass::cancel() {
  reports_.clear();
  launcher_ = nullptr;
  running_ = false;
  progress_ = head_start_ = reported_ms_ = 0;
  launches_ = 0;
}

bool SlicedPass::is_worth_interlacing() const {
  // Interlacing starts the parked orbits again, and parts neighbours a little.
  constexpr double least_spent_ms = 8, least_left_ms = 100, most_taken = 0.5;
  return running_ && !slice_.is_selective && reported_ms_ >= least_spent_ms && taken_ < most_taken &&
         reported_ms_ * (1 - taken_) > least_left_ms * taken_;
}

void SlicedPass::interlace() {
  reports_.clear();
  head_start_ = std::exchange(progress_, 0);
  backend_->fill(queue_.data(), 0, offsetof(SliceQueue, worst_glitch));
  SampleGrid& grid = slice_.grid;
  grid.blocks = grid.blocks_across() * divide_up(grid.height, SampleGrid::widest_interlace);
  grid.width_reciprocal = divide_up<u64>(u64{1} << 40, grid.blocks_across());
  slice_.is_selective = true;
  slice_.wanted = Fate::pending;
}

std::optional<int> SlicedPass::finished_spacing() const {
  std::optional<int> finished;
  for (int spacing = SampleGrid::widest_interlace; spacing > 1 && progress_ * spacing * spacing >= 1; spacing /= 2) {
    finished = spacing;
  }
  return finished;
}

void SlicedPass::launch(double budget_ms) {
  std::swap(resumed_, parked_);
  slice_.resumed = resumed_.data();
  slice_.parked = parked_.data();
  // Twice what budget_in_ns allows, so that `bench escape` can time a render of one second unsliced.
  slice_.budget_ns = static_cast<u32>(std::min(budget_ms * 1e6, 2e9));
  launcher_(*backend_, slice_);
  reports_.post(queue_.data());
  ++launches_;
  budget_ms_ = budget_ms;
  slice_.phase = slice_.next_phase();
}

bool SlicedPass::has_just_finished() {
  const std::optional<SliceQueue> report = reports_.take();
  if (!report) return false;
  reported_ms_ = double(launches_ - reports_.under_way()) * budget_ms_;
  u64 total = 0;
  u64 left = report->parked[report->last_parked];
  for (int group = 0; group < SampleGrid::groups; ++group) {
    const u32 size = slice_.grid.group_size(group);
    total += size;
    left += size - std::min(size, report->fresh[group].taken);
  }
  progress_ = 1 - double(left) / double(total);
  taken_ = progress_ + double(report->parked[report->last_parked]) / double(total);
  if (left > 0) return false;

  const auto index = static_cast<int>(report->worst_glitch & 0xffffffffU);
  worst_glitch_.reset();
  if (report->worst_glitch != 0) worst_glitch_ = SamplePlace{index % slice_.grid.width, index / slice_.grid.width};
  cancel();
  return true;
}

}  // namespace fieldscope
