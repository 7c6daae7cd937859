// Draws the two small pictures that the explorer orders: the inset, and the scout by which the autopilot steers.
#pragma once

#include <optional>

#include "app/common/exploration.h"
#include "app/viewer/screen.h"
#include "core/base/stopwatch.h"

namespace fieldscope {

class SidePictures {
 public:
  explicit SidePictures(Backend& backend) : backend_(&backend), inset_(backend), scout_(backend) {}

  // Takes the frame's orders and gives each a little work. An inset that has not changed costs nothing.
  void update(const FrameOrders& orders, const RenderOptions& options);
  // More work on the inset, between frames.
  void refine();
  // The inset reaches OpenGL in the same way as the main picture does.
  void paint(const Screen& main_screen);

  bool is_finished() const;
  const SidePictureStatus& status() const { return status_; }

 private:
  void update_inset(const std::optional<PictureOrder>& order, const RenderOptions& options);
  void update_scout(const std::optional<PictureOrder>& order, RenderOptions options);
  double work_ms() const;

  Backend* backend_;
  Renderer inset_, scout_;
  std::optional<Screen> screen_;
  std::optional<PictureOrder> shown_, scouted_;
  SidePictureStatus status_;
  bool is_inset_live_ = false, is_behind_ = false;
  Stopwatch since_shown_;
};

}  // namespace fieldscope
