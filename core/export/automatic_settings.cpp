#include "core/export/automatic_settings.h"

#include <algorithm>
#include <cmath>

#include "core/layers/kinds.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"
#include "core/scene/view_part.h"

namespace fieldscope {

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
    scene.view = view_of_part(scene.view, size, middle_of(size), scale * window->width, scale * window->height);
  }
  // Without a mask, or without the layer that it acts on, other layers would be in sight.
  for (Layer& layer : scene.layers) layer.visible = layer.visible && (fills_picture(layer) || is_blended(layer, scene));
  identify_layers(scene);
  scene.axes = scene.grid = false;
  scene.spectrum = {};
  for (FractalLayer* fractal : layers_of<FractalLayer>(scene)) fractal->rays.clear();
  // Its cells are then a little fuller than the picture's pixels, unless there are few orbits anyway.
  const double share = std::min(4.0 * double(survey_size_for(size).pixels()) / double(size.pixels()), 1.0);
  for (CloudLayer* cloud : layers_of<CloudLayer>(scene)) {
    // An escaping orbit has few visits, and a zoomed view needs enough of them for importance sampling.
    const u64 enough = cloud->cloud == CloudKind::escaping ? 400'000 : 10'000;
    if (const auto all = cloud->points) cloud->points = std::max(u64(share * double(*all)), std::min(*all, enough));
  }
  options.samples = 1;
  renderer.show(scene, survey_size_for(window.value_or(size)), options);
  ExportWarnings unheeded;  // The real picture gives its own.
  const std::vector<LayerStatus> found = finish(renderer, progress, unheeded).layers;
  AutomaticSettings settings(next_layer_id(scene));
  for (size_t index = 0; index < found.size(); ++index) settings[scene.layers[index].id.value_or(0)] = found[index];
  return settings;
}

void lock_colours(Backend& backend, Scene& scene, Size size, const RenderOptions& options, const Progress& progress) {
  Renderer renderer(backend);
  identify_layers(scene);
  const AutomaticSettings found = survey(renderer, scene, size, options, progress);
  for (Layer& layer : scene.layers) {
    if (auto* fractal = layer.as<FractalLayer>()) fractal->colouring.fit = found.at(layer.id.value_or(0)).fit;
  }
}

Scene pinned(Scene scene, const AutomaticSettings& settings) {
  identify_layers(scene);
  follow_links(scene);
  for (Layer& layer : scene.layers) {
    if (layer.id && *layer.id < settings.size()) pin(layer, settings[*layer.id]);
  }
  // The limit that counts is that of the fractal linked to, which has found none if it is out of sight.
  FractalLayer* source = nullptr;
  for (FractalLayer* fractal : layers_of<FractalLayer>(scene)) {
    if (source == nullptr || !fractal->is_linked) source = fractal;
    source->iterations = std::max(source->iterations, fractal->iterations);
  }
  return scene;
}

}  // namespace fieldscope
