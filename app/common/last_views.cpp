#include "app/common/last_views.h"

#include "app/common/scene_formulas.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

std::string subject_of(const Scene& scene) {
  if (const FractalLayer* fractal = drawn_fractal(scene)) {
    std::string maps = fractal->formula + '\n';
    for (const std::string& turn : fractal->turns) maps.append(turn).append("\n");
    return maps + (fractal->plane == Plane::julia ? fractal->c.text() : fractal->start);
  }
  std::string formulas;
  for (const Layer& layer : scene.layers) {
    if (layer.as<FractalLayer>() == nullptr) formulas.append(formula_of(layer)).append("\n");
  }
  return formulas;
}

}  // namespace

Mode mode_of(const Scene& scene) {
  const FractalLayer* fractal = drawn_fractal(scene);
  return fractal == nullptr ? Mode::plot : fractal->plane == Plane::julia ? Mode::julia : Mode::mandelbrot;
}

void LastViews::remember(const Scene& scene, const View& view) {
  places_.at(size_t(mode_of(scene))) = {subject_of(scene), view};
}

std::optional<View> LastViews::recall(const Scene& scene) const {
  const Place& place = places_.at(size_t(mode_of(scene)));
  return place.subject == subject_of(scene) ? place.view : std::nullopt;
}

}  // namespace fieldscope
