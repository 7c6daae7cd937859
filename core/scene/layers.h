// Finds a scene's layers: by kind, by id, and by which of them shows.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// Gives an id to each layer that has none, or an earlier layer's. In a scene that had none, each gets its index, so
// that the layers of different files correspond in order.
void identify_layers(Scene& scene);
// Above all those in use.
LayerId next_layer_id(const Scene& scene);
const Layer* layer_with_id(const Scene& scene, std::optional<LayerId> id);

// The layers of one kind, lowest first, as pointers to their contents.
template <class Content>
auto layers_of(auto& scene) {
  std::vector<decltype(scene.layers[0].template as<Content>())> found;
  for (auto& layer : scene.layers) {
    if (auto* content = layer.template as<Content>()) found.push_back(content);
  }
  return found;
}

// Calls visit(content) for each layer that is drawn in lines of one colour: a plot, a curve or a flow.
void for_each_line_layer(auto& scene, const auto& visit) {
  for (auto& layer : scene.layers) {
    std::visit(
        [&](auto& content) {
          if constexpr (requires { content.line_width; }) visit(content);
        },
        layer.content);
  }
}

// `layer` with the look of another such.
template <class Content>
Content with_line_of(const auto& other, Content layer) {
  layer.colour = other.colour;
  layer.line_width = other.line_width;
  layer.line_style = other.line_style;
  return layer;
}

bool fills_picture(const Layer& layer);

// The top visible layer that fills the picture and is no mask; or null.
const Layer* backdrop(const Scene& scene);

// These take one of the scene's own layers.
// The layer that a mask acts on; null if there is none above it.
const Layer* masked_by(const Layer& mask, const Scene& scene);
// Whether it has an opacity, a blend mode or a mask, or is a mask.
bool is_blended(const Layer& layer, const Scene& scene);
// Whether a layer above it fills the picture and is not blended.
bool is_covered(const Layer& layer, const Scene& scene);

// The top fractal that is visible and not covered, or the one that it is linked to; else null.
const FractalLayer* drawn_fractal(const Scene& scene);
FractalLayer* drawn_fractal(Scene& scene);

}  // namespace fieldscope
