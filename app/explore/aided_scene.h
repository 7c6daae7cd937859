// What the aids make of the scene.
#pragma once

#include "app/common/workspace.h"
#include "core/scene/layers.h"

namespace fieldscope {

// With the stepped limit in place of the fractal's own.
inline Scene aided_scene(const Workspace& workspace) {
  Scene scene = workspace.scene;
  FractalLayer* fractal = drawn_fractal(scene);
  if (fractal != nullptr && workspace.aids.stepped_limit) {
    fractal->iterations = workspace.aids.stepped_limit;
    fractal->bailout = workspace.exploring.stepped_bailout.value_or(fractal->bailout);
  }
  return scene;
}

}  // namespace fieldscope
