#include "app/viewer/side_pictures.h"

#include <algorithm>
#include <thread>

#include "core/base/error.h"

namespace fieldscope {
namespace {

constexpr double gpu_work_ms = 1.5, cpu_work_ms = 8;
// An inset gets this long to come out before the next takes its place. Else a moving pointer would cancel every deep
// one while it still waited for its reference orbit.
constexpr double patience_ms = 120;

}  // namespace

double SidePictures::work_ms() const { return backend_->info().is_cpu() ? cpu_work_ms : gpu_work_ms; }

void SidePictures::update(Exploring& exploring, const RenderOptions& options) {
  RenderOptions brief = options;
  brief.launch_budget_ms = std::min(options.launch_budget_ms, work_ms() / 2);
  update_inset(exploring, brief);
  update_scout(exploring, brief);
}

void SidePictures::update_inset(Exploring& exploring, const RenderOptions& options) {
  is_inset_live_ = is_behind_ = false;
  if (!exploring.inset) return;
  const bool changed = exploring.inset != shown_;
  is_behind_ = changed && !inset_.status().sharp && since_shown_.elapsed_ms() < patience_ms;
  if (changed && !is_behind_) {
    shown_ = exploring.inset;
    since_shown_ = {};
    try {
      inset_.show(shown_->scene, shown_->size, options);
      exploring.inset_problem.clear();
    } catch (const BadInput& error) {
      exploring.inset_problem = error.what();
    }
  }
  is_inset_live_ = exploring.inset_problem.empty();
  if (!is_inset_live_) return;
  if (!changed) return refine();
  // Anti-aliasing waits for a frame that brings no change.
  for (const Stopwatch clock; !inset_.status().sharp && clock.elapsed_ms() < work_ms();) {
    inset_.work(0);
    std::this_thread::yield();  // To a thread that makes a plan.
  }
}

void SidePictures::update_scout(Exploring& exploring, RenderOptions options) {
  if (!exploring.scout) return scouted_.reset();
  if (!scouted_) {
    options.samples = 1;
    options.display_scale = 1;
    try {
      scout_.show(exploring.scout->scene, exploring.scout->size, options);
    } catch (const BadInput&) {
      exploring.autopilot = false;  // The picture is refused too, and the status line says why.
      return;
    }
    scouted_ = exploring.scout;
  }
  scout_.work(work_ms());
  if (!scout_.is_finished()) return;
  exploring.sighting = {scouted_->scene.view, scouted_->size, scout_.picture()};
  scouted_.reset();
}

void SidePictures::refine() {
  if (is_inset_live_) inset_.work(work_ms());
}

void SidePictures::paint(Exploring& exploring, const Screen& main_screen) {
  if (!is_inset_live_ || !inset_.needs_paint()) return;
  if (!screen_) screen_.emplace(*backend_, main_screen.gl_renderer(), main_screen.copy_reason());
  screen_->paint(inset_, shown_->size, Screen::DrawnBy::gui);
  exploring.inset_texture = screen_->presenter().texture();
}

bool SidePictures::is_finished() const {
  return !is_behind_ && (!is_inset_live_ || (inset_.is_finished() && !inset_.needs_paint()));
}

}  // namespace fieldscope
