#include "app/viewer/viewer.h"

#include <algorithm>

#include "cpu/cpu_backend.h"
#include "gl/framebuffer.h"

namespace fieldscope {
namespace {

// Dear ImGui takes this many frames to lay out what an event has changed, and to move the keyboard there.
constexpr int frames_after_input = 4;
// Between frames, work stops this often to look for input.
constexpr double poll_ms = 2;
constexpr double tooltip_ms = 500, resize_ms = 500;
constexpr double longest_step_seconds = 0.25, first_step_seconds = 1.0 / 60;

}  // namespace

Viewer::Viewer(const Scene& scene, const ViewerSettings& settings)
    : settings_(settings),
      window_("Fieldscope", settings.size),
      stage_(open_backend_for_window(), window_.gl_renderer(), settings.force_copy),
      gui_(window_, settings.ui_scale),
      workspace_{.scene = scene, .finished_view = scene.view, .startup = settings.startup},
      frames_owed_(frames_after_input) {
  settings_.render.interactive = true;
  Guide::start(workspace_);
  frame();
  // The first frame loads fonts and kernels, and answers no input.
  frame_times_ = {};
  since_poll_ = {};
}

std::unique_ptr<Backend> Viewer::open_backend_for_window() {
  const BackendChoice choice = settings_.backend;
  std::unique_ptr<Backend> backend = open_backend(choice, choice == BackendChoice::cpu ? 0 : cuda_device_for_gl());
  start_times_.drivers_ms = since_opening_.elapsed_ms();
  return backend;
}

// The scene is saved first, since whatever took the GPU away may take the display next.
void Viewer::carry_on_without_gpu(const GpuFailure& failure) {
  panels_.report_gpu_failure(workspace_.scene, failure.what());
  print_gpu_failure(failure);
  stage_.move_to(make_cpu_backend(), workspace_);
  frames_owed_ = frames_after_input;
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
      if (stage_.is_at_rest() && readout_.finished && !workspace_.search && !workspace_.exporting) return true;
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
    try {
      if (stage_.refine(poll_ms) && !readout_.finished) return;
    } catch (const GpuFailure& failure) {
      return carry_on_without_gpu(failure);
    }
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
  double computed_ms = 0;
  try {
    computed_ms = edited_ms + draw_pictures();
  } catch (const GpuFailure& failure) {
    carry_on_without_gpu(failure);
    computed_ms = edited_ms + draw_pictures();
  }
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

  if (readout_.render.sharp && start_times_.first_picture_ms == 0) {
    start_times_.first_picture_ms = settings_.since_start.elapsed_ms();
  }
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  if (std::exchange(workspace_.toggle_fullscreen, false)) window_.toggle_fullscreen();
  if (workspace_.quit) window_.close();
}

// Returns how much of its time went on computing, and not on painting.
double Viewer::draw_pictures() {
  const Stopwatch clock;
  RenderOptions options = settings_.render;
  options.display_scale = gui_.pixel_scale();
  options.launch_budget_ms = workspace_.teaching.budget_ms.value_or(options.launch_budget_ms);
  stage_.compute(workspace_, options, is_active());
  const double computed_ms = clock.elapsed_ms();
  stage_.paint(workspace_);

  const bool was_finished = readout_.finished;
  stage_.describe(readout_);
  readout_.fullscreen = window_.is_fullscreen();
  // The side panel was drawn before this work, and must catch up with the outcome.
  if (readout_.finished && !was_finished) frames_owed_ = frames_after_input;
  if (readout_.render.sharp) workspace_.finished_view = workspace_.scene.view;
  return computed_ms;
}

void Viewer::draw() {
  const Size whole = window_size();
  const Size picture = workspace_.canvas;
  // The picture and the panels cover every pixel, so nothing is cleared.
  stage_.presenter().draw(whole.width - picture.width, whole.height - picture.height, picture);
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
