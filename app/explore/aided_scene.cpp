#include "app/explore/aided_scene.h"

#include <algorithm>
#include <cmath>

#include "core/escape/iterated_map.h"
#include "core/scene/layers.h"

namespace fieldscope {

Scene aided_scene(const Workspace& workspace, const IteratedMap* map) {
  Scene scene = workspace.scene;
  FractalLayer* fractal = drawn_fractal(scene);
  if (fractal == nullptr || !workspace.aids.stepped_limit) return scene;
  fractal->iterations = workspace.aids.stepped_limit;
  // Under a large bailout the first steps show nothing. For z^2+c the least radius that proves escape is known.
  if (map != nullptr && map->is_quadratic) {
    const DecimalComplex c = fractal->plane == Plane::julia ? fractal->c : DecimalComplex();
    fractal->bailout = std::min(fractal->bailout.value_or(FractalLayer::usual_bailout),
                                std::max(2.0, std::hypot(c.re.to_double(), c.im.to_double())));
  }
  return scene;
}

}  // namespace fieldscope
