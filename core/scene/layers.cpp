#include "core/scene/layers.h"

#include <ranges>
#include <utility>

namespace fieldscope {

const Layer* backdrop(const Scene& scene) {
  for (const Layer& layer : std::views::reverse(scene.layers)) {
    if (layer.visible && !std::holds_alternative<PlotLayer>(layer.content)) return &layer;
  }
  return nullptr;
}

const FractalLayer* drawn_fractal(const Scene& scene) {
  const Layer* layer = backdrop(scene);
  const FractalLayer* fractal = layer != nullptr ? std::get_if<FractalLayer>(&layer->content) : nullptr;
  return fractal != nullptr && !fractal->formula.empty() ? fractal : nullptr;
}

FractalLayer* drawn_fractal(Scene& scene) { return const_cast<FractalLayer*>(drawn_fractal(std::as_const(scene))); }

}  // namespace fieldscope
