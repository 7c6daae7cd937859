#include "app/cli/gallery_bench.h"

#include <cstdio>

#include "app/teach/library.h"
#include "core/picture/renderer.h"

namespace fieldscope {

void bench_gallery(Backend& backend, const BenchSettings& settings) {
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{640, 360} : Size{3840, 2160});
  std::printf("The gallery at %dx%d with %d samples, once compiled; ms\n", size.width, size.height,
              settings.options.samples);
  std::printf("%-24s %-17s %11s %9s %9s %8s\n", "scene", "type", "iterations", "plan", "pixels", "longest");
  for (const GalleryScene& entry : gallery_scenes()) {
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
    std::printf("%-24s %-17s %11u %9.2f %9.2f %8.2f\n", entry.title.c_str(), layer.number_type.c_str(),
                layer.iterations.value_or(0), status.prepare_ms, ms, backend.launch_stats().longest_ms);
    std::fflush(stdout);
  }
}

}  // namespace fieldscope
