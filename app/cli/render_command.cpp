#include "app/cli/render_command.h"

#include <indicators/progress_bar.hpp>
#include <iostream>
#include <memory>
#include <thread>

#include "app/cli/compute_options.h"
#include "app/cli/outputs.h"
#include "app/cli/scene_options.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/stopwatch.h"
#include "core/files/open_file.h"

namespace fieldscope {
namespace {

constexpr Size default_size{1920, 1080};

struct RenderJob {
  SceneOptions scene;
  ComputeOptions compute;
  std::optional<OutputFile> picture, values, stats;
};

void finish_with_progress_bar(Renderer& renderer) {
  namespace option = indicators::option;
  constexpr double update_ms = 100;
  indicators::ProgressBar bar(option::BarWidth(30), option::ShowPercentage(true), option::ShowElapsedTime(true),
                              option::Stream(std::cerr));
  bool shown = false;
  for (Stopwatch since_update; !renderer.is_finished();) {
    const Stopwatch call;
    renderer.work(update_ms);
    // An early return means that a plan is being made, and that needs the core more.
    if (call.elapsed_ms() < update_ms) std::this_thread::sleep_for(std::chrono::microseconds(50));
    if (since_update.elapsed_ms() < update_ms) continue;
    since_update = {};
    const RenderStatus status = renderer.status();
    for (const LayerStatus& layer : status.layers) {
      if (!layer.activity.empty()) bar.set_option(option::PostfixText(layer.activity));
    }
    bar.set_progress(static_cast<size_t>(99 * status.progress));
    shown = true;
  }
  if (!shown) return;
  bar.set_option(option::PostfixText(""));
  bar.set_progress(100);
}

void render(RenderJob& job) {
  const Size size = job.compute.size.value_or(default_size);
  const Scene scene = job.scene.scene(size);
  if (!job.picture && !job.values && !job.stats) {
    throw BadInput("there is nothing to write: give -o OUT.png, --values OUT.npy or --stats OUT.json");
  }
  require_distinct({job.picture, job.values, job.stats});
  RenderOptions options = job.compute.render;
  if (job.values && !job.picture) options.samples = 1;

  const auto backend = open_backend(job.compute.backend);
  Renderer renderer(*backend);
  renderer.show(scene, size, options);
  stderr_is_terminal() ? finish_with_progress_bar(renderer) : renderer.finish();

  const RenderStatus status = renderer.status();
  for (const LayerStatus& layer : status.layers) {
    if (!layer.warning.empty()) std::cerr << "fieldscope: warning: " << layer.warning << '\n';
  }
  if (job.picture) write_png(*job.picture, renderer.picture(), size, scene_text_for(job.picture->folder(), scene));
  if (job.values) write_npy(*job.values, renderer.values(), size);
  if (job.stats) write_json(*job.stats, render_stats(*backend, status, size));
}

}  // namespace

Command render_command() {
  using Text = const std::string&;
  const auto job = std::make_shared<RenderJob>();
  std::vector<OptionGroup> groups = job->scene.groups();
  groups.push_back(job->compute.group("The picture's size in pixels (default 1920x1080)"));
  groups.push_back(
      {"Output",
       {{"-o,--output", "OUT.png", "The picture", [job](Text path) { job->picture = png_output(path); }},
        {"--values", "OUT.npy", "The top layer's value at each pixel", [job](Text path) { job->values.emplace(path); }},
        {"--stats", "OUT.json", "The device, the number type and times",
         [job](Text path) { job->stats.emplace(path); }}}});
  return {
      .name = "render",
      .summary = "Draw one picture, without a window",
      .examples =
          "  fieldscope render --julia -0.8+0.156i --size 3840x2160 -o julia.png\n"
          "  fieldscope render --mandelbrot --center 0,1 --span 1e-100 -o deep.png\n"
          "  fieldscope render --plot 'y^2 = x^3 + a x + 1' --set a=-2 --bounds -4,4,-3,3 --size 800x600 -o curve.png\n"
          "  fieldscope render --field 'sin(x) cos(y)' --values field.npy --stats stats.json",
      .groups = groups,
      .run = [job] { render(*job); }};
}

}  // namespace fieldscope
