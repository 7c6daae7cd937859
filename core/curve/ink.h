// Carries out an InkPlan on a back end, in slices, and keeps the result for painting.
#pragma once

#include "core/curve/ink_plan.h"
#include "core/render/buffer.h"

namespace fieldscope {

class Ink {
 public:
  explicit Ink(Backend& backend);

  // The last plan must be finished.
  void start(InkPlan plan);
  bool is_finished() const { return next_task_ == tasks_.size(); }
  double progress() const { return is_finished() ? 1 : double(next_task_) / double(tasks_.size()); }
  void advance(double budget_ms);

  // Paints the last plan that was finished. `to_plan` takes places in the canvas to the plan's, if they differ.
  void paint(Canvas canvas, const std::optional<PixelMap>& to_plan) const;

 private:
  struct Sheet {
    Buffer<Rgba> pixels;
    Box box{};

    Canvas canvas() const { return {pixels.data(), box.width, box.height}; }
  };

  void launch(const InkPlan::Task& task);

  Backend& backend_;
  Sheet shown_, next_;
  Buffer<u32> coverage_;  // All 0 between strokes.
  Buffer<StrokePoint> points_;
  Buffer<Stamp> stamps_;
  Buffer<Rgba> atlas_;
  std::vector<InkPlan::Task> tasks_;
  size_t next_task_ = 0;
};

}  // namespace fieldscope
