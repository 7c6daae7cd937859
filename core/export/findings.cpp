#include "core/export/findings.h"

#include <algorithm>
#include <cmath>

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

Findings survey(Renderer& renderer, Scene scene, Size size, RenderOptions options, const Progress& progress) {
  for (Layer& layer : scene.layers) layer.visible = layer.visible && !std::holds_alternative<PlotLayer>(layer.content);
  scene.axes = scene.grid = false;
  scene.spectrum = {};
  options.samples = 1;
  renderer.show(scene, survey_size_for(size), options);
  ExportWarnings unheeded;  // The real picture gives its own.
  return finish(renderer, progress, unheeded).layers;
}

Scene pinned(Scene scene, const Findings& findings) {
  for (size_t index = 0; index < std::min(scene.layers.size(), findings.size()); ++index) {
    auto& content = scene.layers[index].content;
    const LayerStatus& found = findings[index];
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
