#include "app/cli/render_command.h"

#include <cstdio>
#include <memory>

#include "app/cli/compute_options.h"
#include "app/cli/outputs.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scene_options.h"
#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/export/margins.h"
#include "core/export/page/lesson_page.h"
#include "core/export/poster.h"
#include "core/files/open_file.h"
#include "core/formula/definitions.h"
#include "core/layers/dressing.h"
#include "core/layers/kinds.h"
#include "core/scene/image.h"
#include "core/scene/placement.h"
#include "core/trace/layer_value.h"

namespace fieldscope {
namespace {

constexpr Size default_size{1920, 1080};

struct RenderJob {
  SceneOptions scene;
  ComputeOptions compute;
  std::optional<OutputFile> picture, page, values, profile, stats;
  PictureFormat format = PictureFormat::png;
  PrintSettings print;

  bool sets_print() const { return print.depth != 8 || print.dpi; }
};

// Numbers need the whole picture at once, whereas a poster is drawn in tiles.
PosterReport render_whole(Backend& backend, Poster poster, const RenderJob& job, const Progress& progress) {
  Renderer renderer(backend);
  PosterReport report;
  const auto draw = [&] {
    renderer.show(poster.scene, poster.size, poster.options);
    report.status = finish(renderer, progress, report.warnings);
  };
  // Unless it is asked for, no margin moves the picture's pixels away from their numbers.
  const bool has_margins = area_of(poster.scene, poster.size, poster.options.display_scale).size() != poster.size;
  if (job.picture && (has_margins || job.sets_print() || job.format != PictureFormat::png ||
                      poster.scene.figure.background == Ground::transparent)) {
    report.warnings = write_poster(backend, poster, *job.picture, progress).warnings;
  } else if (job.picture) {
    draw();
    write_png(*job.picture, renderer.picture(), poster.size, scene_text_for(job.picture->folder(), poster.scene));
  }
  // Numbers come from the layer at the full size, although a picture gives half of it to the spectrum.
  const bool has_spectrum = poster.scene.spectrum.transforms > 0;
  if (has_spectrum && (job.values || job.profile)) poster.scene.spectrum.alone = true;
  draw();
  FlatLayers flat;
  flat.see(report.status);
  report.warnings = flat.with(report.warnings);
  if (job.values) write_npy(*job.values, renderer.values(), has_spectrum ? report.status.analysis.bins : poster.size);
  if (job.profile) write_profile(*job.profile, report.status);
  return report;
}

// An image is drawn at its own size, unless a spectrum needs room.
Size usual_size(const Scene& scene) {
  const Image* image = image_on_top(scene);
  const bool fits = image != nullptr && image->size.pixels() <= Renderer::max_pixels;
  return fits && scene.spectrum.transforms == 0 ? image->size : default_size;
}

// Of the formulas that have no variable. Returns whether there were any.
bool print_values(const Scene& scene) {
  bool has_printed = false;
  for (const Layer& layer : scene.layers) {
    if (!has_one_value(layer)) continue;
    std::printf("%s %s\n", std::string(own_text(formula_of(layer))).c_str(), value_text(layer, scene).c_str());
    has_printed = true;
  }
  return has_printed;
}

void render_page(RenderJob& job, const OutputFile& file) {
  if (job.values || job.profile || job.stats)
    throw BadInput("a page has many pictures, so it cannot go with --values, --profile or --stats");
  LessonPage page{.size = job.compute.size.value_or(LessonPage::usual_size), .options = job.compute.render};
  const Scene scene = job.scene.scene(page.size);
  require_distinct({file}, job.scene.inputs(scene));
  page.lesson = job.scene.lesson().lesson ? job.scene.whole_lesson(page.size)
                                          : lesson_of_one_scene(scene, file.path().stem().string());
  with_backend(job.compute.backend, 0, [&](Backend& backend) {
    ExportWarnings warnings;
    with_progress_bar([&](const Progress& progress) { warnings = write_lesson_page(backend, page, file, progress); });
    print_warnings(warnings);
  });
}

void render(RenderJob& job) {
  if (job.sets_print() && !job.picture) throw BadInput("--depth and --dpi need a picture, such as -o OUT.tif");
  if (job.page) return render_page(job, *job.page);
  Scene scene = job.scene.scene(job.compute.size.value_or(default_size));
  require_image(scene);
  const Size size = job.compute.size.value_or(usual_size(scene));
  job.scene.refit(scene,
                  job.values || job.profile ? size : export_area(scene, size, job.compute.render.display_scale).size());
  scene.profile.shown = scene.profile.shown || job.profile;
  if (!job.picture && !job.values && !job.profile && !job.stats) {
    if (print_values(scene)) return;
    throw BadInput(
        "there is nothing to write: give -o OUT.png, --values OUT.npy, --profile OUT.csv or --stats OUT.json");
  }
  require_distinct({job.picture, job.values, job.profile, job.stats}, job.scene.inputs(scene));
  RenderOptions options = job.compute.render;
  if (job.values && !job.picture) options.samples = 1;
  options.exact_counts = job.values.has_value();

  Poster poster{.scene = scene, .size = size, .options = options, .format = job.format, .print = job.print};
  with_backend(job.compute.backend, 0, [&](Backend& backend) {
    PosterReport report;
    with_progress_bar([&](const Progress& progress) {
      if (job.scene.locks_colours()) lock_colours(backend, poster.scene, size, options, [&](double) { progress(0); });
      report = job.picture && !job.values && !job.profile ? write_poster(backend, poster, *job.picture, progress)
                                                          : render_whole(backend, poster, job, progress);
    });
    add_image_warning(scene, report.warnings);
    print_warnings(report.warnings);
    if (job.stats) write_json(*job.stats, render_stats(backend, report.status, size));
  });
}

}  // namespace

Command render_command() {
  using Text = const std::string&;
  const auto job = std::make_shared<RenderJob>();
  std::vector<OptionGroup> groups = job->scene.groups_with_lock();
  groups.push_back(job->compute.group("The picture's size in pixels (default 1920x1080, or an image's own)"));
  groups.back().options.push_back(job->compute.scale_option());
  groups.push_back(
      {"Output",
       {{"-o,--output", "OUT.png",
         "The picture, as .png, .tif, .svg or .pdf; or with .html, the whole lesson as a web page",
         [job](Text path) {
           if (!is_web_page(path)) job->format = picture_format(path);
           (is_web_page(path) ? job->page : job->picture).emplace(path);
         }},
        {"--depth", "8|16", "Bits a level, in a PNG or a TIFF (default 8)",
         [job](Text text) { job->print.depth = read_choice(text, {"8", "16"}) == "16" ? 16 : 8; }},
        {"--dpi", "N", "Pixels an inch on paper (default 300 for a TIFF, 96 for an SVG or a PDF)",
         [job](Text text) { job->print.dpi = evaluate_number(text, PrintSettings::min_dpi, PrintSettings::max_dpi); }},
        {"--values", "OUT.npy", "The top layer's value at each pixel", [job](Text path) { job->values.emplace(path); }},
        {"--profile", "OUT.csv", "The values along a line, with their peaks",
         [job](Text path) { job->profile.emplace(path); }},
        {"--stats", "OUT.json", "The device, the number type and times",
         [job](Text path) { job->stats.emplace(path); }}}});
  return {
      .name = "render",
      .summary = "Draw one picture, without a window",
      .examples =
          "  fieldscope render --julia -0.8+0.156i --size 3840x2160 -o julia.png\n"
          "  fieldscope render --mandelbrot --center 0,1 --span 1e-100 -o deep.png\n"
          "  fieldscope render --plot 'y^2 = x^3 + a x + 1' --set a=-2 --bounds -4,4,-3,3 --size 800x600 -o curve.png\n"
          "  fieldscope render --plot 'y = sin x' --x-scale pi --frame --x-title 'phase' --size 640x400 -o figure.pdf\n"
          "  fieldscope render --field 'sin(x) cos(y)' --values field.npy --stats stats.json",
      .groups = groups,
      .run = [job] { render(*job); }};
}

}  // namespace fieldscope
