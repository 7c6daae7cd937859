#include "core/export/automatic_settings.h"

#include <algorithm>
#include <cmath>

#include "core/scene/view_part.h"

namespace fieldscope {
namespace {

template <class T>
void fill_in(std::optional<T>& setting, const std::optional<T>& found) {
  if (!setting) setting = found;
}

}  // namespace

Size survey_size_for(Size size) {
  constexpr double pixels = 11'000;  // Layers look at about this many samples, whatever the picture's size.
  const double scale = std::sqrt(pixels / double(size.pixels()));
  const int height = std::max(1, static_cast<int>(size.height * scale));
  return {std::clamp(static_cast<int>(std::lround(double(size.width) * height / size.height)), 1, Renderer::max_side),
          height};
}

AutomaticSettings survey(Renderer& renderer, Scene scene, Size size, RenderOptions options, const Progress& progress,
                         std::optional<Size> window) {
  if (window) {
    const double scale = enlargement(*window, size);
    scene.view = view_of_part(scene.view, size, {size.width / 2.0, size.height / 2.0}, scale * window->width,
                              scale * window->height);
  }
  for (Layer& layer : scene.layers) layer.visible = layer.visible && !std::holds_alternative<PlotLayer>(layer.content);
  scene.axes = scene.grid = false;
  scene.spectrum = {};
  options.samples = 1;
  renderer.show(scene, survey_size_for(window.value_or(size)), options);
  ExportWarnings unheeded;  // The real picture gives its own.
  return finish(renderer, progress, unheeded).layers;
}

Scene pinned(Scene scene, const AutomaticSettings& settings) {
  for (size_t index = 0; index < std::min(scene.layers.size(), settings.size()); ++index) {
    auto& content = scene.layers[index].content;
    const LayerStatus& found = settings[index];
    if (auto* fractal = std::get_if<FractalLayer>(&content)) {
      fill_in(fractal->iterations, found.iterations);
      fill_in(fractal->colouring.fit, found.fit);
    }
    if (auto* field = std::get_if<FieldLayer>(&content)) fill_in(field->range, found.range);
    if (auto* image = std::get_if<ImageLayer>(&content)) fill_in(image->range, found.range);
  }
  return scene;
}

}  // namespace fieldscope
