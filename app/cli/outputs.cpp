#include "app/cli/outputs.h"

#include "app/cli/image_options.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/image/read_image.h"

namespace fieldscope {

void require_distinct(std::initializer_list<std::optional<OutputFile>> outputs,
                      const std::vector<std::string>& inputs) {
  for (const auto& output : outputs) {
    if (!output) continue;
    for (const auto& other : outputs) {
      if (&other == &output || !other || !output->replaces(other->path())) continue;
      throw BadInput("two outputs name the same file, '" + output->path().string() + "'");
    }
    for (const std::string& input : inputs) output->must_spare(input);
  }
}

void require_image(const Scene& scene) {
  require_found(scene.image, "If the scene's image has moved, say where with --image FILE");
}

Stats render_stats(Backend& backend, const RenderStatus& status, Size size) {
  LayerStatus merged;  // For each entry, the highest layer that has it.
  for (const LayerStatus& layer : status.layers) {
    if (!layer.number_type.empty()) merged.number_type = layer.number_type;
    if (layer.iterations) merged.iterations = layer.iterations;
    if (layer.undecided_pixels) merged.undecided_pixels = layer.undecided_pixels;
  }
  const LaunchStats launches = backend.launch_stats();
  Stats stats{{"backend", backend.info().name},
              {"device", backend.info().device},
              {"number_type", merged.number_type},
              {"width", std::uint64_t(size.width)},
              {"height", std::uint64_t(size.height)},
              {"launches", launches.launches},
              {"longest_launch_ms", launches.longest_ms},
              {"prepare_ms", status.prepare_ms},
              {"compute_ms", status.compute_ms},
              {"peak_device_bytes", std::uint64_t{backend.peak_device_bytes()}},
              {"peak_host_bytes", std::uint64_t{peak_resident_bytes()}}};
  if (merged.iterations) stats.emplace_back("iterations", std::uint64_t{*merged.iterations});
  if (merged.undecided_pixels) stats.emplace_back("undecided_pixels", *merged.undecided_pixels);
  add_profile_stats(stats, status);
  return stats;
}

}  // namespace fieldscope
