#include "core/scene/layers.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <span>
#include <utility>

#include "core/scene/linked_layers.h"

namespace fieldscope {
namespace {

bool is_translucent_fractal(const Layer& layer) {
  const auto* fractal = layer.as<FractalLayer>();
  return fractal != nullptr && fractal->colouring.is_translucent();
}

}  // namespace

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
    if (layer.visible && !layer.mask && fills_picture(layer)) return &layer;
  }
  return nullptr;
}

const Layer* masked_by(const Layer& mask, const Scene& scene) {
  const auto above = std::span(scene.layers).subspan(size_t(&mask - scene.layers.data()) + 1);
  const auto found = std::ranges::find(above, false, &Layer::mask);
  return found != above.end() ? &*found : nullptr;
}

bool is_blended(const Layer& layer, const Scene& scene) {
  for (size_t index = &layer - scene.layers.data(); index > 0 && scene.layers[index - 1].mask; --index) {
    if (scene.layers[index - 1].visible) return true;
  }
  return layer.mask || layer.opacity < 1 || layer.blend != BlendMode::normal;
}

bool is_covered(const Layer& layer, const Scene& scene) {
  return std::ranges::any_of(scene.layers, [&](const Layer& other) {
    return &other > &layer && other.visible && fills_picture(other) && !is_blended(other, scene) &&
           !is_translucent_fractal(other);
  });
}

const FractalLayer* drawn_fractal(const Scene& scene) {
  for (const Layer& layer : std::views::reverse(scene.layers)) {
    const auto* fractal = layer.as<FractalLayer>();
    if (!layer.visible || fractal == nullptr) continue;
    return fractal->formula.empty() || is_covered(layer, scene) ? nullptr : &source_of(scene, *fractal);
  }
  return nullptr;
}

FractalLayer* drawn_fractal(Scene& scene) { return const_cast<FractalLayer*>(drawn_fractal(std::as_const(scene))); }

}  // namespace fieldscope
