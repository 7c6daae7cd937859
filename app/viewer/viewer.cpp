#include "app/viewer/viewer.h"

#include <algorithm>

#include "gl/framebuffer.h"

namespace fieldscope {
namespace {

// Dear ImGui takes this many frames to lay out what an event has changed, and to move the keyboard there.
constexpr int frames_after_input = 4;
// Between frames, work stops this often to look for input.
constexpr double poll_ms = 2;
constexpr double tooltip_ms = 500, resize_ms = 500, lesson_watch_ms = 300;
constexpr double longest_step_seconds = 0.25, first_step_seconds = 1.0 / 60;

std::unique_ptr<Backend> open_backend_for_gl(BackendChoice choice, const Stopwatch& clock, double& opened_ms,
                                             std::string& cpu_reason) {
  std::unique_ptr<Backend> backend =
      open_backend(choice, choice == BackendChoice::cpu ? 0 : cuda_device_for_gl(), &cpu_reason);
  opened_ms = clock.elapsed_ms();
  return backend;
}

bool is_waiting_for_a_job(const Workspace& workspace) {
  return workspace.search || workspace.fit || workspace.export_progress || workspace.readings.is_working;
}

}  // namespace

Viewer::Display::Display(const ViewerSettings& settings, std::optional<Scene> drawable)
    : window("Fieldscope", settings.size),
      stage(open_backend_for_gl(settings.backend, since_opening, drivers_ms, cpu_reason), window.gl_renderer(),
            settings.force_copy, std::move(drawable)),
      gui(window, settings.ui_scale) {}

Viewer::Viewer(const Scene& scene, const ViewerSettings& settings)
    : settings_(settings),
      workspace_{.scene = scene, .finished_view = scene.view, .startup = settings.startup},
      frames_owed_(frames_after_input) {
  settings_.render.interactive = true;
  SceneNavigator::start(workspace_);
  try {
    display_.emplace(settings_, std::nullopt);
    readout_.cpu_reason = display_->cpu_reason;
  } catch (const GpuFailure& failure) {
    carry_on_without_gpu(failure);
  }
  start_times_.drivers_ms = display_->drivers_ms;
  frame();
  // The first frame loads fonts and kernels, and answers no input.
  frame_times_ = {};
  since_poll_ = {};
}

// A fault can take the OpenGL context with it, so the scene is saved first, and the window is opened anew.
void Viewer::carry_on_without_gpu(const GpuFailure& failure) {
  panels_.report_gpu_failure(workspace_.scene, failure.what());
  print_gpu_failure(failure);
  readout_.cpu_reason = failure.what();
  std::optional<Scene> drawable;
  if (display_) {
    drawable = display_->stage.drawable();
    settings_.size = display_->window.size();
  }
  settings_.backend = BackendChoice::cpu;
  display_.emplace(settings_, std::move(drawable));
  if (readout_.fullscreen) display_->window.toggle_fullscreen();
  workspace_.teaching.thumbnails = {};
  frames_owed_ = frames_after_input;
}

bool Viewer::take_events(double timeout_ms) {
  const bool had_news = display_->window.take_events(timeout_ms);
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
  return frames_owed_ > 0 || readout_.orbit.is_tracing || workspace_.motion.is_moving() || workspace_.playing ||
         display_->gui.has_queued_input() || !workspace_.teaching.thumbnails.wanted.empty() ||
         std::ranges::any_of(readout_.render.layers, &LayerStatus::streams);
}

bool Viewer::run_until_rest() {
  while (!display_->window.should_close()) {
    if (display_->window.is_hidden()) {
      take_events(infinity<double>());
      since_input_.reset();
      continue;
    }
    take_events(0);
    if (!is_active()) {
      if (display_->stage.is_at_rest() && readout_.finished && !is_waiting_for_a_job(workspace_)) return true;
      refine_until_a_frame_is_due();
    }
    frame();
  }
  return false;
}

void Viewer::wait_for_input() {
  if (tooltip_due_ && display_->gui.is_over_a_control()) {
    tooltip_due_ = take_events(tooltip_ms);
    frames_owed_ = frames_after_input;
    return;
  }
  const Stopwatch clock;
  const double patience_ms = workspace_.wake_in_ms.value_or(infinity<double>());
  const Teaching& teaching = workspace_.teaching;
  const double nap_ms = teaching.lesson_with_file() != nullptr ? lesson_watch_ms : infinity<double>();
  double left_ms = patience_ms;
  while (left_ms > 0 && !take_events(std::min(left_ms, nap_ms)) && !teaching.has_lesson_file_changed())
    left_ms = patience_ms - clock.elapsed_ms();
  frames_owed_ = frames_after_input;
}

// Frames that only show progress are kept to a fifth of the time.
void Viewer::refine_until_a_frame_is_due() {
  const double due_ms = std::clamp(4 * readout_.frame_ms, 16.0, 200.0);
  for (const Stopwatch clock; clock.elapsed_ms() < due_ms;) {
    const Stopwatch call;
    try {
      if (display_->stage.refine(poll_ms) && !readout_.finished) return;
    } catch (const GpuFailure& failure) {
      return carry_on_without_gpu(failure);
    }
    const bool is_waiting = call.elapsed_ms() < poll_ms;  // For a plan, a search, or colours to ease.
    if (take_events(is_waiting ? 0.5 : 0)) return;
  }
}

void Viewer::frame() {
  try {
    draw_frame();
  } catch (const GpuFailure& failure) {
    carry_on_without_gpu(failure);
    draw_frame();
  }
}

void Viewer::draw_frame() {
  const Stopwatch clock;
  const bool was_moving = workspace_.motion.is_moving() || workspace_.playing;
  const double seconds =
      was_moving ? std::min(since_frame_.elapsed_ms() / 1000, longest_step_seconds) : first_step_seconds;
  since_frame_ = {};
  if (display_->gui.has_queued_input()) frames_owed_ = frames_after_input;

  display_->gui.begin_frame(workspace_.scene.theme, workspace_.teaching.presenting);
  std::ranges::move(display_->window.take_dropped_files(), std::back_inserter(workspace_.files_to_open));
  panels_.edit(workspace_, readout_, seconds);
  workspace_.scene.view = workspace_.motion.advance(workspace_.scene.view, workspace_.picture, seconds,
                                                    !workspace_.scene.timeline.tracks.empty());
  orders_ = explorer_.update(workspace_, readout_, seconds);
  readout_.orbit = explorer_.orbit_status();
  workspace_.last_views.remember(workspace_.scene, workspace_.motion.destination().value_or(workspace_.scene.view));
  const double edited_ms = clock.elapsed_ms();
  const double computed_ms = edited_ms + draw_pictures();
  explorer_.draw(workspace_, readout_);
  panels_.report(workspace_, readout_);
  display_->gui.end_frame();
  draw();

  readout_.frame_ms = clock.elapsed_ms();
  frame_times_.whole.add(readout_.frame_ms);
  frame_times_.panels.add(edited_ms);
  frame_times_.compute.add(computed_ms - edited_ms);
  frame_times_.present.add(readout_.frame_ms - computed_ms);
  if (since_input_) input_latencies_.add(since_input_->elapsed_ms());
  since_input_.reset();
  // While the picture only sharpens, no tear could be seen, and waiting for the display would leave the GPU idle.
  display_->window.swap_buffers(settings_.wait_for_display && is_active());

  if (readout_.render.sharp && start_times_.first_picture_ms == 0) {
    start_times_.first_picture_ms = settings_.since_start.elapsed_ms();
  }
  // The panels must see where a motion ended, and that it stays there, or the autosave would miss it.
  frames_owed_ = std::max(frames_owed_ - 1, was_moving ? 2 : 0);
  if (std::exchange(workspace_.toggle_fullscreen, false)) display_->window.toggle_fullscreen();
  if (workspace_.quit) display_->window.close();
}

// Returns how much of its time went on computing, and not on painting.
double Viewer::draw_pictures() {
  const Stopwatch clock;
  RenderOptions options = settings_.render;
  options.holds_still = workspace_.startup.holds_still;
  options.display_scale = display_->gui.pixel_scale();
  options.launch_budget_ms = workspace_.teaching.budget_ms.value_or(options.launch_budget_ms);
  display_->stage.compute(orders_, workspace_.teaching.thumbnails, options, is_active());
  if (const std::optional<View> view = display_->stage.view_instead()) workspace_.scene.view = *view;
  const double computed_ms = clock.elapsed_ms();
  display_->stage.paint();

  const bool was_finished = readout_.finished;
  display_->stage.describe(readout_);
  readout_.fullscreen = display_->window.is_fullscreen();
  // The panels were drawn before this work, and must catch up with the outcome.
  if (readout_.finished && !was_finished) frames_owed_ = frames_after_input;
  if (readout_.render.sharp) workspace_.finished_view = workspace_.scene.view;
  return computed_ms;
}

void Viewer::draw() {
  const Size whole = window_size();
  const Size picture = workspace_.canvas;
  const glm::ivec2 corner(glm::round(workspace_.corner * pixel_density()));
  // The picture and the panels cover every pixel, so nothing is cleared.
  display_->stage.presenter().draw(corner.x, whole.height - corner.y - picture.height, picture);
  display_->gui.draw();
  finish_drawing("ImGui_ImplOpenGL3_RenderDrawData");
}

void Viewer::resize_picture(Size size) {
  const Size whole = window_size();
  const Size picture = workspace_.canvas;
  display_->window.resize({whole.width + size.width - picture.width, whole.height + size.height - picture.height});
  take_events(resize_ms);
  frames_owed_ = frames_after_input;
}

std::vector<Rgba> Viewer::screenshot() {
  return capture(window_size(), [this] { draw(); });
}

}  // namespace fieldscope
