#include "app/cli/gallery_bench.h"

#include <cstdio>
#include <set>

#include "app/teach/library.h"
#include "core/base/error.h"
#include "core/files/open_file.h"
#include "core/picture/renderer.h"

namespace fieldscope {
namespace {

std::vector<GalleryScene> scenes_in(const std::filesystem::path& folder, Size size) {
  std::vector<GalleryScene> scenes;
  for (const auto& path : std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
    const FileFormat* format = format_of_name(path);
    if (format == nullptr || format->kind != FileKind::location) continue;
    const Opened opened = open_file(path, size);
    if (opened.scene && !opened.scene->layers.empty())
      scenes.push_back({.title = path.stem().string(), .scene = *opened.scene});
  }
  if (scenes.empty()) throw BadInput("'" + folder.string() + "' holds no scene");
  return scenes;
}

}  // namespace

void bench_gallery(Backend& backend, const BenchSettings& settings) {
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{640, 360} : Size{3840, 2160});
  std::vector<GalleryScene> scenes(gallery_scenes().begin(), gallery_scenes().end());
  if (!settings.folder.empty()) scenes = scenes_in(settings.folder, size);
  std::printf("%s at %dx%d with %d samples, once compiled; ms\n", settings.folder.empty() ? "The gallery" : "Scenes",
              size.width, size.height, settings.options.samples);
  std::printf("%-24s %-17s %11s %9s %9s %8s\n", "scene", "type", "iterations", "plan", "pixels", "longest");
  std::vector<double> times;
  for (const GalleryScene& entry : scenes) {
    Renderer compiled(backend);  // It keeps the scene's code wanted.
    compiled.show(entry.scene, size, settings.options);
    compiled.finish();
    backend.wait_for_compiler();
    backend.reset_launch_stats();
    RenderStatus status;
    const double ms = median_ms(
        [&] {
          Renderer renderer(backend);
          renderer.show(entry.scene, size, settings.options);
          renderer.finish();
          status = renderer.status();
          return status.compute_ms;
        },
        3);
    const LayerStatus& layer = status.layers.front();
    std::printf("%-24s %-17s %11.0f %9.2f %9.2f %8.2f\n", entry.title.c_str(), layer.number_type.c_str(),
                double(layer.iterations.value_or(0)), status.prepare_ms, ms, backend.launch_stats().longest_ms);
    std::fflush(stdout);
    times.push_back(ms);
  }
  std::printf("%-24s %49.2f\n", "median", median(times));
}

}  // namespace fieldscope
