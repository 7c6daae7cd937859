#include "app/cli/window_command.h"

#include <memory>

#include "app/cli/compute_options.h"
#include "app/cli/outputs.h"
#include "app/cli/scene_options.h"
#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "app/ui/layers/controls.h"
#include "app/ui/spectrum_text.h"
#include "app/viewer/viewer.h"
#include "core/base/platform.h"
#include "core/formula/definitions.h"

namespace fieldscope {
namespace {

struct WindowJob {
  SceneOptions scene;
  ComputeOptions compute;
  ViewerSettings settings;
  bool presenting = false;
  std::optional<OutputFile> screenshot, profile, stats;
};

// Named like the options that would bring the scene back.
void add_scene(Stats& stats, const Scene& scene) {
  stats.insert(stats.end(), {{"center", scene.view.center.re.text() + "," + scene.view.center.im.text()},
                             {"span", scene.view.span.text()},
                             {"rotate", scene.view.rotation_degrees}});
  for (const Layer& layer : scene.layers) {
    if (!layer.visible || formula_of(layer).empty()) continue;
    stats.emplace_back(option_of(layer), std::string(own_text(formula_of(layer))));
    const auto* fractal = layer.as<FractalLayer>();
    if (fractal != nullptr && fractal->plane == Plane::julia) stats.emplace_back("julia", fractal->c.text());
  }
  if (!scene.timeline.tracks.empty()) stats.emplace_back("time", scene.timeline.time);
  if (scene.image.pixels) stats.emplace_back("image", scene.image.file);
  for (const Parameter& parameter : scene.parameters) {
    const Decimal& value = parameter.value;
    stats.emplace_back("set " + parameter.name,
                       parameter.imaginary ? DecimalComplex{value, *parameter.imaginary}.text() : value.text());
  }
}

void add_readings(Stats& stats, const Readings& readings) {
  if (!readings.marks.empty()) stats.emplace_back("marks", readings.marks);
  if (!readings.traced.empty()) stats.emplace_back("traced", readings.traced);
  if (!readings.values.empty()) stats.emplace_back("value", readings.values.rbegin()->second);
}

void add_aids(Stats& stats, const Viewer& viewer) {
  if (!viewer.readout().orbit.fate.empty()) stats.emplace_back("orbit", viewer.readout().orbit.fate);
  if (!viewer.orders().inset) return;
  const Scene& inset = viewer.orders().inset->scene;
  const FractalLayer& fractal = *drawn_fractal(inset);
  stats.insert(stats.end(), {{"inset", fractal.plane == Plane::julia ? fractal.c.text() : "mandelbrot"},
                             {"inset_span", inset.view.span.text()}});
}

Stats window_stats(Viewer& viewer) {
  Stats stats = render_stats(viewer.backend(), viewer.readout().render, viewer.workspace().picture);
  stats.insert(stats.end(), {{"present", viewer.readout().present},
                             {"first_picture_ms", viewer.start_times().first_picture_ms},
                             {"drivers_ms", viewer.start_times().drivers_ms},
                             {"frames", viewer.frame_times().whole.count()},
                             {"frame_ms_median", viewer.frame_times().whole.quantile(0.5)},
                             {"frame_ms_p99", viewer.frame_times().whole.quantile(0.99)},
                             {"input_ms_p99", viewer.input_latencies().quantile(0.99)},
                             {"input_ms_max", viewer.input_latencies().quantile(1)}});
  if (!viewer.readout().cpu_reason.empty()) stats.emplace_back("cpu_reason", viewer.readout().cpu_reason);
  const Teaching& teaching = viewer.workspace().teaching;
  stats.insert(stats.end(),
               {{"launch_budget_ms", viewer.readout().budget_ms}, {"thumbnails", teaching.thumbnails.ready.size()}});
  if (teaching.place.lesson) stats.emplace_back("step", teaching.place.step + 1);
  const AnalysisStatus& analysis = viewer.readout().render.analysis;
  if (analysis.scale && analysis.probed) {
    stats.insert(stats.end(), {{"spectrum_place", place_text(*analysis.scale, analysis.probed->bin)},
                               {"spectrum_over_peak", analysis.probed->over_peak}});
  }
  add_scene(stats, viewer.workspace().scene);
  add_aids(stats, viewer);
  if (const auto& landmark = viewer.workspace().finding.landmark) stats.emplace_back("found", describe(*landmark));
  add_readings(stats, viewer.workspace().readings);
  return stats;
}

void open_window(WindowJob& job) {
  if (!job.screenshot) leave_own_console();
  job.scene.let_new_spectrum_fill();
  job.scene.list_entries();
  Scene scene = job.scene.scene(job.compute.size.value_or(Size{1200, 900}));
  // The window keeps an image fitted once it is at home.
  job.scene.refit(scene, std::nullopt);
  scene.profile.shown = scene.profile.shown || job.profile;
  require_distinct({job.screenshot, job.profile, job.stats}, job.scene.inputs(scene));
  if (job.compute.size) validate(*job.compute.size);
  job.settings.size = job.compute.size;
  job.settings.backend = job.compute.backend;
  job.settings.render = job.compute.render;
  job.settings.startup = {.file = job.scene.file(),
                          .warnings = job.scene.warnings(),
                          .holds_still = job.screenshot.has_value(),
                          .keeps_user_files = !job.screenshot,
                          .lesson = job.scene.lesson(),
                          .presenting = job.presenting,
                          .entries = job.scene.entries()};

  Viewer viewer(scene, job.settings);
  for (;; viewer.wait_for_input()) {
    const bool is_open = viewer.run_until_rest();
    if (job.screenshot) {
      write_png(*job.screenshot, viewer.screenshot(), viewer.window_size(),
                scene_text_for(job.screenshot->folder(), viewer.workspace().scene));
    }
    if (job.profile && viewer.readout().render.analysis.profile) write_profile(*job.profile, viewer.readout().render);
    if (job.stats) write_json(*job.stats, window_stats(viewer));
    if (!is_open || job.screenshot) return;
  }
}

}  // namespace

Command window_command() {
  using Text = const std::string&;
  const auto job = std::make_shared<WindowJob>();
  std::vector<OptionGroup> groups = job->scene.groups();
  groups.push_back(job->compute.group("The window's size in pixels (default most of the screen)"));
  groups.push_back(
      {"Window",
       {{"--ui-scale", "FACTOR", "Enlarges text, panels and lines (default the screen's own)",
         [job](Text text) { job->settings.ui_scale = evaluate_number(text, 0.5, 4); }},
        {"--presentation", "", "Start with no panels, and with everything larger",
         [job](Text text) { job->presenting = text == "on"; }},
        {"--present", "auto|copy", "copy sends frames through host memory, even where interop works",
         [job](Text text) { job->settings.force_copy = read_choice(text, {"auto", "copy"}) == "copy"; }},
        {"--screenshot", "OUT.png", "Finish the picture, save the whole window, and exit",
         [job](Text path) { job->screenshot = png_output(path); }},
        {"--profile", "OUT.csv", "Show the profile, and write it whenever the window rests or closes",
         [job](Text path) { job->profile.emplace(path); }},
        {"--stats", "OUT.json", "The device, frame times and view, written whenever the window rests or closes",
         [job](Text path) { job->stats.emplace(path); }}}});
  return {
      .name = "fieldscope",
      .summary =
          "Fieldscope draws fractals, implicit plots and fields as you type. Without a command it opens its window.",
      .examples =
          "  fieldscope\n"
          "  fieldscope --julia -0.123+0.745i\n"
          "  fieldscope --iterate 'z^3 + c' --palette orchid\n"
          "  fieldscope --plot 'x^2 + y^2 = a^2' --plot 'y < sin(x)' --set a=3\n"
          "  fieldscope render --preset burning-ship --size 3840x2160 -o ship.png\n"
          "  fieldscope render --help",
      .groups = groups,
      .run = [job] { open_window(*job); }};
}

}  // namespace fieldscope
