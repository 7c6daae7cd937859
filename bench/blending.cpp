#include "bench/blending.h"

#include <cstdio>

#include "core/files/scene_fields.h"

namespace fieldscope {

void bench_blending(Backend& backend, const BenchSettings& settings) {
  constexpr int layer_count = 4;
  const Size size = settings.size.value_or(Size{3840, 2160});
  const Buffer<Rgba> pixels(backend, size.pixels());
  Renderer renderer(backend);
  const auto paint_ms = [&](const Scene& scene) {
    renderer.show(scene, size, settings.options);
    renderer.finish();
    return median_launch_ms(backend, [&] { renderer.paint({pixels.data(), size.width, size.height}); });
  };
  Scene scene{.layers = {{FieldLayer{"x + y"}}}, .figure = {.colour_bar = ColourBarPlace::none}};
  const double unblended = layer_count * paint_ms(scene);
  std::printf("Painting %d fields at %dx%d, in ms\n%-12s %9s %9s\n", layer_count, size.width, size.height, "", "all",
              "blending");
  const NameList modes = names_of(BlendMode());
  for (size_t mode = 0; mode < modes.size(); ++mode) {
    scene.layers.resize(1);
    scene.layers.resize(layer_count,
                        {.content = FieldLayer{"x - y", "ocean"}, .opacity = 0.8, .blend = BlendMode(mode)});
    const double all = paint_ms(scene);
    std::printf("%-12s %9.3f %9.3f\n", std::string(modes[mode]).c_str(), all, all - unblended);
  }
}

}  // namespace fieldscope
