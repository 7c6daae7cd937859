#include "core/scene/linked_layers.h"

#include "core/scene/layers.h"

namespace fieldscope {
namespace {

FractalLayer with_orbits_of(FractalLayer source, const FractalLayer& drawn) {
  source.colouring = drawn.colouring;
  source.rays = drawn.rays;
  source.is_linked = drawn.is_linked;
  return source;
}

}  // namespace

bool has_same_orbits(const FractalLayer& a, const FractalLayer& b) { return with_orbits_of(a, b) == b; }

const FractalLayer& source_of(const Scene& scene, const FractalLayer& fractal) {
  const FractalLayer* source = nullptr;
  for (const FractalLayer* layer : layers_of<FractalLayer>(scene)) {
    if (!layer->is_linked || source == nullptr) source = layer;
    if (layer == &fractal) return *source;
  }
  return fractal;  // NOLINT(bugprone-return-const-ref-from-parameter): it is one of the scene's own.
}

void follow_links(Scene& scene) {
  for (FractalLayer* layer : layers_of<FractalLayer>(scene)) {
    if (layer->is_linked) *layer = with_orbits_of(source_of(scene, *layer), *layer);
  }
}

}  // namespace fieldscope
