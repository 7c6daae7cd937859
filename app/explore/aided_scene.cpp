#include "app/explore/aided_scene.h"

#include "core/escape/iterated_map.h"
#include "core/scene/layers.h"

namespace fieldscope {

Scene aided_scene(const Workspace& workspace, const IteratedMap* map) {
  Scene scene = workspace.scene;
  scene.timeline = {};  // Or a new key would count as a new picture.
  FractalLayer* fractal = drawn_fractal(scene);
  if (fractal != nullptr && workspace.aids.stepped_limit) stop_after(*workspace.aids.stepped_limit, *fractal, map);
  return scene;
}

}  // namespace fieldscope
