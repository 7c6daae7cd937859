// Which fractal the aids act on, and what they make of the scene.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

// The lowest fractal that is shown, or null.
template <class AnyScene>
auto* aided_fractal(AnyScene& scene) {
  decltype(std::get_if<FractalLayer>(&scene.layers[0].content)) found = nullptr;
  for (auto& layer : scene.layers) {
    if (found == nullptr && layer.visible) found = std::get_if<FractalLayer>(&layer.content);
  }
  return found != nullptr && !found->formula.empty() ? found : nullptr;
}

// With the stepped limit in place of the fractal's own.
inline Scene aided_scene(const Workspace& workspace) {
  Scene scene = workspace.scene;
  FractalLayer* fractal = aided_fractal(scene);
  if (fractal != nullptr && workspace.aids.stepped_limit) {
    fractal->iterations = workspace.aids.stepped_limit;
    fractal->bailout = workspace.exploring.stepped_bailout.value_or(fractal->bailout);
  }
  return scene;
}

}  // namespace fieldscope
