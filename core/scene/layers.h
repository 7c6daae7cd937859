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

bool fills_picture(const Layer& layer);

// The top visible layer that fills the picture, and so hides those below it; or null.
const Layer* backdrop(const Scene& scene);

// The backdrop if it is a fractal; else null.
const FractalLayer* drawn_fractal(const Scene& scene);
FractalLayer* drawn_fractal(Scene& scene);

}  // namespace fieldscope
