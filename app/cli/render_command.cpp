#include "app/cli/render_command.h"

#include <memory>

#include "app/cli/compute_options.h"
#include "app/cli/outputs.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scene_options.h"
#include "core/base/error.h"
#include "core/export/poster.h"
#include "core/files/open_file.h"

namespace fieldscope {
namespace {

constexpr Size default_size{1920, 1080};

struct RenderJob {
  SceneOptions scene;
  ComputeOptions compute;
  std::optional<OutputFile> picture, values, stats;
};

// The values need the whole picture at once, whereas a poster is drawn in tiles.
PosterReport render_whole(Backend& backend, const Poster& poster, const RenderJob& job, const Progress& progress) {
  Renderer renderer(backend);
  renderer.show(poster.scene, poster.size, poster.options);
  PosterReport report;
  report.status = finish(renderer, progress, report.warnings);
  if (job.picture)
    write_png(*job.picture, renderer.picture(), poster.size, scene_text_for(job.picture->folder(), poster.scene));
  if (job.values) write_npy(*job.values, renderer.values(), poster.size);
  return report;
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
  const Poster poster{scene, size, options};
  PosterReport report;
  with_progress_bar([&](const Progress& progress) {
    report = job.picture && !job.values ? write_poster(*backend, poster, *job.picture, progress)
                                        : render_whole(*backend, poster, job, progress);
  });
  print_warnings(report.warnings);
  if (job.stats) write_json(*job.stats, render_stats(*backend, report.status, size));
}

}  // namespace

Command render_command() {
  using Text = const std::string&;
  const auto job = std::make_shared<RenderJob>();
  std::vector<OptionGroup> groups = job->scene.groups();
  groups.push_back(job->compute.group("The picture's size in pixels (default 1920x1080)"));
  groups.back().options.push_back(job->compute.scale_option());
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
