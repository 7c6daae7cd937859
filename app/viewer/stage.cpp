#include "app/viewer/stage.h"

#include <algorithm>
#include <thread>

#include "app/common/scene_formulas.h"
#include "app/explore/aided_scene.h"
#include "core/base/error.h"
#include "core/escape/escape_field.h"

namespace fieldscope {
namespace {

// On a GPU two slices may follow the last one waited for, and with them a frame still fits in 16 ms.
constexpr double gpu_work_ms = 3.5, cpu_work_ms = 10;
constexpr double thumbnail_ms = 12;
// A fractal is anti-aliased only once it has been still for this long: before that, the samples would be thrown away.
constexpr double stillness_ms = 100;

// Cycling colours change these in every frame, and yet the picture is still.
Scene without_offsets(Scene scene) {
  for (Layer& layer : scene.layers) {
    if (auto* fractal = std::get_if<FractalLayer>(&layer.content)) fractal->colouring.offset = 0;
  }
  return scene;
}

}  // namespace

Stage::Stage(std::unique_ptr<Backend> backend, const std::string& gl_renderer, bool force_copy,
             std::optional<Scene> drawable)
    : backend_(std::move(backend)),
      screen_(*backend_, gl_renderer,
              is_cpu()     ? "drawn on the CPU"
              : force_copy ? "--present=copy"
                           : ""),
      drawable_(std::move(drawable)) {}

void Stage::compute(Workspace& workspace, const RenderOptions& options, bool is_active) {
  const bool changed = show_scene(workspace, options);
  side_pictures_.update(workspace.exploring, options);
  work(changed, is_active);
  thumbnails_.work(workspace.teaching.thumbnails, thumbnail_ms);
}

bool Stage::refine(double wall_ms) {
  side_pictures_.refine();
  renderer_.work(wall_ms);
  return renderer_.is_finished();
}

void Stage::paint(Workspace& workspace) {
  if (renderer_.needs_paint()) screen_.paint(renderer_, requested_.size);
  side_pictures_.paint(workspace.exploring, screen_);
}

void Stage::describe(Readout& readout) const {
  readout.backend = backend_->info();
  readout.render = renderer_.status();
  readout.finished = renderer_.is_finished();
  readout.present = screen_.method();
  readout.copy_reason = screen_.copy_reason();
  readout.problem = refusal_.empty() ? backend_->compiler_problem() : refusal_;
  readout.budget_ms = requested_.options.launch_budget_ms;
  readout.launches = backend_->launch_stats();
}

bool Stage::is_at_rest() const {
  return renderer_.is_finished() && !renderer_.needs_paint() && !since_restart_ && side_pictures_.is_finished();
}

// Returns whether anything changed.
bool Stage::show_scene(Workspace& workspace, const RenderOptions& options) {
  Request request{without_blank_layers(aided_scene(workspace)), presenter().fit(workspace.canvas), options};
  // A window can grow past what its samples were chosen for.
  request.options.samples = EscapeField::affordable_samples(request.size, options.samples);
  const bool changed = request != requested_;
  const bool has_come_to_rest = since_restart_ && since_restart_->elapsed_ms() > stillness_ms &&
                                (!changed || without_offsets(request.scene) == without_offsets(requested_.scene));
  if (has_come_to_rest) since_restart_.reset();
  if (!changed && !has_come_to_rest) return false;
  requested_ = std::move(request);
  try {
    show(requested_.scene, changed);
    drawable_ = requested_.scene;
    refusal_.clear();
  } catch (const BadInput& error) {
    if (!drawable_) throw;
    refusal_ = error.what();
    // The last good layers still follow the view, as far as a view may go.
    try {
      validate(requested_.scene.view);
      drawable_->view = requested_.scene.view;
    } catch (const BadInput&) {
      workspace.scene.view = drawable_->view;
    }
    show(*drawable_, changed);
  }
  return true;
}

void Stage::show(const Scene& scene, bool is_new) {
  RenderOptions hurried = requested_.options;
  hurried.samples = 1;
  renderer_.show(scene, requested_.size, since_restart_ ? hurried : requested_.options);
  const auto is_fractal_begun_anew = [](const LayerStatus& layer) { return layer.iterations && !layer.sharp; };
  if (!is_new || std::ranges::none_of(renderer_.status().layers, is_fractal_begun_anew)) return;
  since_restart_.emplace();
  renderer_.show(scene, requested_.size, hurried);
}

void Stage::work(bool scene_changed, bool is_active) {
  const double budget_ms = is_cpu() ? cpu_work_ms : gpu_work_ms;
  if (!scene_changed) {
    if (is_active) renderer_.work(budget_ms);
    return;
  }
  for (const Stopwatch clock; !renderer_.is_finished() && clock.elapsed_ms() < budget_ms;) {
    renderer_.work(budget_ms - clock.elapsed_ms());
    std::this_thread::yield();  // To a thread that makes a plan.
  }
}

}  // namespace fieldscope
