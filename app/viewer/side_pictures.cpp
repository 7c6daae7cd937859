#include "app/viewer/side_pictures.h"

#include <algorithm>
#include <thread>

#include "core/base/error.h"

namespace fieldscope {
namespace {

constexpr double gpu_side_work_ms = 1.5, cpu_side_work_ms = 8;
// An inset gets this long to come out before the next takes its place. Else a moving pointer would cancel every deep
// one while it still waited for its reference orbit.
constexpr double patience_ms = 120;

}  // namespace

double SidePictures::work_ms() const { return backend_->info().is_cpu() ? cpu_side_work_ms : gpu_side_work_ms; }

void SidePictures::update(const FrameOrders& orders, const RenderOptions& options) {
  RenderOptions brief = options;
  brief.launch_budget_ms = std::min(options.launch_budget_ms, work_ms() / 2);
  update_inset(orders.inset, brief);
  update_scout(orders.scout, brief);
}

void SidePictures::update_inset(const std::optional<PictureOrder>& order, const RenderOptions& options) {
  is_inset_live_ = is_behind_ = false;
  if (!order) return;
  const bool changed = order != shown_;
  is_behind_ = changed && !inset_.status().sharp && since_shown_.elapsed_ms() < patience_ms;
  if (changed && !is_behind_) {
    shown_ = order;
    since_shown_ = {};
    try {
      inset_.show(shown_->scene, shown_->size, options);
      status_.inset_problem.clear();
    } catch (const BadInput& error) {
      status_.inset_problem = error.what();
    }
  }
  is_inset_live_ = status_.inset_problem.empty();
  if (!is_inset_live_) return;
  if (!changed) return refine();
  // Anti-aliasing waits for a frame that brings no change.
  for (const Stopwatch clock; !inset_.status().sharp && clock.elapsed_ms() < work_ms();) {
    inset_.work(0);
    std::this_thread::yield();  // To a thread that makes a plan.
  }
}

void SidePictures::update_scout(const std::optional<PictureOrder>& order, RenderOptions options) {
  status_.scout.reset();
  status_.is_scout_refused = false;
  if (!order) return scouted_.reset();
  if (!scouted_) {
    options.samples = 1;
    options.display_scale = 1;
    try {
      scout_.show(order->scene, order->size, options);
    } catch (const BadInput&) {
      status_.is_scout_refused = true;  // The picture is refused too, and the status line says why.
      return;
    }
    scouted_ = order;
  }
  scout_.work(work_ms());
  if (!scout_.is_finished()) return;
  status_.scout = {scouted_->scene.view, scouted_->size, scout_.picture()};
  scouted_.reset();
}

void SidePictures::refine() {
  if (is_inset_live_) inset_.work(work_ms());
}

void SidePictures::paint(const Screen& main_screen) {
  if (!is_inset_live_ || !inset_.needs_paint()) return;
  if (!screen_) screen_.emplace(*backend_, main_screen.gl_renderer(), main_screen.copy_reason());
  screen_->paint(inset_, shown_->size, Screen::DrawnBy::gui);
  status_.inset_texture = screen_->presenter().texture();
}

bool SidePictures::is_finished() const {
  return !is_behind_ && (!is_inset_live_ || (inset_.is_finished() && !inset_.needs_paint()));
}

}  // namespace fieldscope
