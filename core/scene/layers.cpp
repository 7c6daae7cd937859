#include "core/scene/layers.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/scene/linked_layers.h"

namespace fieldscope {

void identify_layers(Scene& scene) {
  LayerId next = next_layer_id(scene);
  std::set<LayerId> taken;
  for (Layer& layer : scene.layers) {
    if (!layer.id || !taken.insert(*layer.id).second) layer.id = next++;
  }
}

LayerId next_layer_id(const Scene& scene) {
  LayerId next = 0;
  for (const Layer& layer : scene.layers) {
    if (layer.id) next = std::max(next, *layer.id + 1);
  }
  return next;
}

const Layer* layer_with_id(const Scene& scene, std::optional<LayerId> id) {
  const auto found = std::ranges::find(scene.layers, id, &Layer::id);
  return id && found != scene.layers.end() ? &*found : nullptr;
}

bool fills_picture(const Layer& layer) {
  return std::visit([]<class Content>(const Content& /*content*/) { return Content::fills_picture; }, layer.content);
}

const Layer* backdrop(const Scene& scene) {
  for (const Layer& layer : std::views::reverse(scene.layers)) {
    if (layer.visible && fills_picture(layer)) return &layer;
  }
  return nullptr;
}

const FractalLayer* drawn_fractal(const Scene& scene) {
  const Layer* layer = backdrop(scene);
  const FractalLayer* fractal = layer != nullptr ? layer->as<FractalLayer>() : nullptr;
  return fractal != nullptr && !fractal->formula.empty() ? &source_of(scene, *fractal) : nullptr;
}

FractalLayer* drawn_fractal(Scene& scene) { return const_cast<FractalLayer*>(drawn_fractal(std::as_const(scene))); }

}  // namespace fieldscope
