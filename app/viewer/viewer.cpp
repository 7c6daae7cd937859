#include "app/viewer/viewer.h"

#include <algorithm>
#include <cmath>
#include <thread>

#include "app/common/scene_formulas.h"
#include "app/explore/aided_scene.h"
#include "core/base/error.h"
#include "gl/framebuffer.h"

namespace fieldscope {
namespace {

// Dear ImGui takes this many frames to lay out what an event has changed, and to move the keyboard there.
constexpr int frames_after_input = 4;
// On a GPU two slices may follow the last one waited for, and with them a frame still fits in 16 ms.
constexpr double gpu_work_ms = 3.5, cpu_work_ms = 10;
constexpr double idle_thumbnail_ms = 50;
// A fractal is anti-aliased only once it has been still for this long: before that, the samples would be thrown away.
constexpr double stillness_ms = 100;
// Between frames, work stops this often to look for input.
constexpr double poll_ms = 2;
constexpr double tooltip_ms = 500, resize_ms = 500;
constexpr double longest_step_seconds = 0.25, first_step_seconds = 1.0 / 60;

std::unique_ptr<Backend> open_backend_for_gl(BackendChoice choice) {
  return open_backend(choice, choice == BackendChoice::cpu ? 0 : cuda_device_for_gl());
}

std::string reason_to_copy(const Backend& backend, const ViewerSettings& settings) {
  return backend.info().name == "cpu" ? "drawn on the CPU" : settings.force_copy ? "--present=copy" : "";
}

// Cycling colours change these in every frame, and yet the picture is still.
Scene without_offsets(Scene scene) {
  for (Layer& layer : scene.layers) {
    if (auto* fractal = std::get_if<FractalLayer>(&layer.content)) fractal->colouring.offset = 0;
  }
  return scene;
}

}  // namespace

Viewer::Viewer(const Scene& scene, const ViewerSettings& settings)
    : settings_(settings),
      window_("Fieldscope", settings.size),
      gui_(window_, settings.ui_scale),
      backend_(open_backend_for_gl(settings.backend)),
      renderer_(*backend_),
      screen_(*backend_, window_.gl_renderer(), reason_to_copy(*backend_, settings)),
      thumbnails_(*backend_),
      workspace_{.scene = scene, .finished_view = scene.view, .startup = settings.startup},
      frames_owed_(frames_after_input) {
  settings_.render.interactive = true;
  Guide::start(workspace_);
  frame();
  // The first frame loads fonts and kernels, and answers no input.
  frame_times_ = {};
  since_poll_ = {};
}

bool Viewer::take_events(double timeout_ms) {
  const bool had_news = window_.take_events(timeout_ms);
  if (had_news) {
    frames_owed_ = frames_after_input;
    tooltip_due_ = true;
    // A sleeping loop is woken by the event itself; a busy one may have kept it waiting since its last look.
    if (!since_input_) since_input_ = timeout_ms > poll_ms ? Stopwatch() : since_poll_;
  }
  since_poll_ = {};
  return had_news;
}

bool Viewer::is_active() const {
  return frames_owed_ > 0 || workspace_.exploring.is_tracing || workspace_.motion.is_moving() || workspace_.playing ||
         gui_.has_queued_input() || !workspace_.teaching.thumbnails.wanted.empty();
}

bool Viewer::run_until_rest() {
  while (!window_.should_close()) {
    if (window_.is_minimised()) {
      take_events(infinity<double>());
      since_input_.reset();
      continue;
    }
    take_events(0);
    if (!is_active()) {
      if (readout_.finished && !renderer_.needs_paint() && !workspace_.search && !workspace_.exporting &&
          !since_restart_ && side_pictures_.is_finished())
        return true;
      refine_until_a_frame_is_due();
    }
    frame();
  }
  return false;
}

void Viewer::wait_for_input() {
  if (tooltip_due_ && gui_.is_over_a_control()) {
    tooltip_due_ = take_events(tooltip_ms);
    frames_owed_ = frames_after_input;
    return;
  }
  while (!take_events(infinity<double>())) {
  }
}

// Frames that only show progress are kept to a fifth of the time.
void Viewer::refine_until_a_frame_is_due() {
  const double due_ms = std::clamp(4 * readout_.frame_ms, 16.0, 200.0);
  for (const Stopwatch clock; clock.elapsed_ms() < due_ms;) {
    const Stopwatch call;
    side_pictures_.refine();
    renderer_.work(poll_ms);
    if (renderer_.is_finished() && !readout_.finished) return;
    const bool is_waiting = call.elapsed_ms() < poll_ms;  // For a plan, a search, or colours to ease.
    if (take_events(is_waiting ? 0.5 : 0)) return;
  }
}

void Viewer::frame() {
  const Stopwatch clock;
  const bool was_moving = workspace_.motion.is_moving() || workspace_.playing;
  const double seconds =
      was_moving ? std::min(since_frame_.elapsed_ms() / 1000, longest_step_seconds) : first_step_seconds;
  since_frame_ = {};
  if (gui_.has_queued_input()) frames_owed_ = frames_after_input;

  gui_.begin_frame(workspace_.scene.theme, workspace_.teaching.presenting);
  std::ranges::move(window_.take_dropped_files(), std::back_inserter(workspace_.files_to_open));
  panels_.edit(workspace_, readout_, seconds);
  workspace_.scene.view = workspace_.motion.advance(workspace_.scene.view, workspace_.picture, seconds);
  explorer_.update(workspace_, readout_, seconds);
  const double edited_ms = clock.elapsed_ms();
  const bool changed = show_scene();
  side_pictures_.update(workspace_.exploring, requested_.options);
  work(changed);
  thumbnails_.work(workspace_.teaching.thumbnails, frames_owed_ > 0 ? cpu_work_ms : idle_thumbnail_ms);
  const double computed_ms = clock.elapsed_ms();
  if (renderer_.needs_paint()) screen_.paint(renderer_, requested_.size);
  side_pictures_.paint(workspace_.exploring, screen_);
  update_readout();
  explorer_.draw(workspace_);
  panels_.report(workspace_, readout_);
  gui_.end_frame();
  draw();

  readout_.frame_ms = clock.elapsed_ms();
  frame_times_.whole.add(readout_.frame_ms);
  frame_times_.panels.add(edited_ms);
  frame_times_.compute.add(computed_ms - edited_ms);
  frame_times_.present.add(readout_.frame_ms - computed_ms);
  if (since_input_) input_latencies_.add(since_input_->elapsed_ms());
  since_input_.reset();
  // While the picture only sharpens, no tear could be seen, and waiting for the display would leave the GPU idle.
  window_.swap(settings_.wait_for_display && is_active());

  frames_owed_ = std::max(frames_owed_ - 1, 0);
  if (std::exchange(workspace_.toggle_fullscreen, false)) window_.toggle_fullscreen();
  if (workspace_.quit) window_.close();
}

// Returns whether anything changed.
bool Viewer::show_scene() {
  Request request{without_blank_layers(aided_scene(workspace_)), screen_.presenter().fit(workspace_.canvas),
                  settings_.render};
  request.options.display_scale = gui_.pixel_scale();
  request.options.launch_budget_ms = workspace_.teaching.budget_ms.value_or(settings_.render.launch_budget_ms);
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
      workspace_.scene.view = drawable_->view;
    }
    show(*drawable_, changed);
  }
  return true;
}

void Viewer::show(const Scene& scene, bool is_new) {
  RenderOptions hurried = requested_.options;
  hurried.samples = 1;
  renderer_.show(scene, requested_.size, since_restart_ ? hurried : requested_.options);
  const auto is_fractal_begun_anew = [](const LayerStatus& layer) { return layer.iterations && !layer.sharp; };
  if (!is_new || std::ranges::none_of(renderer_.status().layers, is_fractal_begun_anew)) return;
  since_restart_.emplace();
  renderer_.show(scene, requested_.size, hurried);
}

void Viewer::work(bool scene_changed) {
  const double budget_ms = backend_->info().name == "cpu" ? cpu_work_ms : gpu_work_ms;
  if (!scene_changed) {
    if (is_active()) renderer_.work(budget_ms);
    return;
  }
  for (const Stopwatch clock; !renderer_.is_finished() && clock.elapsed_ms() < budget_ms;) {
    renderer_.work(budget_ms - clock.elapsed_ms());
    std::this_thread::yield();  // To a thread that makes a plan.
  }
}

void Viewer::update_readout() {
  RenderStatus status = renderer_.status();
  const bool finished = renderer_.is_finished();
  // The side panel was drawn before this work, and must catch up with the outcome.
  if (finished && !readout_.finished) frames_owed_ = frames_after_input;
  if (status.sharp) workspace_.finished_view = workspace_.scene.view;
  readout_ = {.backend = backend_->info(),
              .render = std::move(status),
              .finished = finished,
              .present = screen_.method(),
              .copy_reason = screen_.copy_reason(),
              .problem = refusal_.empty() ? backend_->compiler_problem() : refusal_,
              .frame_ms = readout_.frame_ms,
              .budget_ms = requested_.options.launch_budget_ms,
              .launches = backend_->launch_stats(),
              .fullscreen = window_.is_fullscreen()};
}

void Viewer::draw() {
  const Size whole = window_size();
  const Size picture = workspace_.canvas;
  // The picture and the panels cover every pixel, so nothing is cleared.
  screen_.presenter().draw(whole.width - picture.width, whole.height - picture.height, picture);
  gui_.draw();
  finish_drawing("ImGui_ImplOpenGL3_RenderDrawData");
}

void Viewer::resize_picture(Size size) {
  const Size whole = window_size();
  const Size picture = workspace_.canvas;
  window_.resize({whole.width + size.width - picture.width, whole.height + size.height - picture.height});
  take_events(resize_ms);
  frames_owed_ = frames_after_input;
}

std::vector<Rgba> Viewer::screenshot() {
  return capture(window_size(), [this] { draw(); });
}

}  // namespace fieldscope
