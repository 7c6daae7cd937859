#include "app/viewer/stage.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "app/common/scene_formulas.h"
#include "core/base/error.h"
#include "core/escape/escape_field.h"
#include "core/escape/shared_colour_program.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"

namespace fieldscope {
namespace {

// On a GPU two slices may follow the last one waited for, and with them a frame still fits in 16 ms.
constexpr double gpu_work_ms = 3.5, cpu_work_ms = 10;
constexpr double thumbnail_ms = 12;
// A fractal is anti-aliased only once it has been still for this long: before that, the samples would be thrown away.
constexpr double stillness_ms = 100;

// What the fractals' orbits depend on, and sliders change. Palettes, lights and other layers only repaint them.
Scene orbit_inputs(const Scene& scene) {
  if (drawn_fractal(scene) == nullptr) return {};
  Scene inputs{.view = scene.view};
  std::string tallies;
  for (const Layer& layer : scene.layers) {
    const auto* own = layer.as<FractalLayer>();
    if (own == nullptr || !layer.visible || (is_covered(layer, scene) && !layer.mask)) continue;
    FractalLayer fractal = source_of(scene, *own);
    fractal.colouring = {.stripe_density = own->colouring.stripe_density, .trap = own->colouring.trap};
    const Layer plain{fractal};
    if (std::ranges::count(inputs.layers, plain) == 0) inputs.layers.push_back(plain);
    const auto program = shared_colour_program(*own, scene.parameters);
    for (const OrbitTally& tally : program->needs.tallies) tallies += tally.key;
  }
  for (const std::string& name : parameters_in_use(inputs)) {
    inputs.parameters.push_back({name, parameter_value(scene, name)});
  }
  inputs.parameters.push_back({tallies});  // Their keys hold the values of the sliders in them.
  return inputs;
}

bool is_valid(const View& view) {
  try {
    validate(view);
    return true;
  } catch (const BadInput&) {
    return false;
  }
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

void Stage::compute(const FrameOrders& orders, ThumbnailOrders& thumbnails, const RenderOptions& options,
                    bool is_active) {
  const bool changed = show_scene(orders.picture, options);
  side_pictures_.update(orders, options);
  work(changed, is_active);
  renderer_.probe(orders.probe);
  thumbnails_.work(thumbnails, thumbnail_ms);
}

bool Stage::refine(double wall_ms) {
  side_pictures_.refine();
  renderer_.work(wall_ms);
  return renderer_.is_finished();
}

void Stage::paint() {
  if (renderer_.needs_paint()) screen_.paint(renderer_, requested_.size);
  side_pictures_.paint(screen_);
}

void Stage::describe(Readout& readout) const {
  readout.backend = backend_->info();
  readout.render = renderer_.status();
  readout.side_pictures = side_pictures_.status();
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
bool Stage::show_scene(const PictureOrder& order, const RenderOptions& options) {
  Request request{order.scene, presenter().fit(order.size), options};
  // A window can grow past what its samples were chosen for.
  request.options.samples = EscapeField::affordable_samples(request.size, options.samples);
  const bool has_come_to_rest = since_restart_ && since_restart_->elapsed_ms() > stillness_ms;
  if (has_come_to_rest) since_restart_.reset();
  if (request == requested_ && !has_come_to_rest) return false;
  const Size last_size = std::exchange(requested_, std::move(request)).size;
  const auto show = [&](const Scene& scene) {
    const Scene inputs = orbit_inputs(scene);
    const bool restarts = !inputs.layers.empty() && (inputs != orbit_inputs_ || requested_.size != last_size);
    RenderOptions chosen = requested_.options;
    if (restarts || since_restart_) chosen.samples = 1;
    renderer_.show(scene, requested_.size, chosen);
    orbit_inputs_ = inputs;
    if (restarts) since_restart_.emplace();
  };
  try {
    show(requested_.scene);
    drawable_ = requested_.scene;
    refusal_.clear();
    is_view_refused_ = false;
  } catch (const BadInput& error) {
    if (!drawable_) throw;
    refusal_ = error.what();
    // The last good layers still follow the view, as far as a view may go.
    is_view_refused_ = !is_valid(requested_.scene.view);
    if (!is_view_refused_) drawable_->view = requested_.scene.view;
    show(*drawable_);
  }
  return true;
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
