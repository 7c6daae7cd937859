#include "app/viewer/mode_switch.h"

#include <algorithm>
#include <array>

#include "app/ui/widgets.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

bool is_fractal(const Layer& layer) { return layer.as<FractalLayer>() != nullptr; }

void show_fractal(Scene& scene, Plane plane, LayerEditor& layers) {
  if (std::ranges::none_of(scene.layers, is_fractal)) layers.insert(scene, 0, {FractalLayer()});
  if (FractalLayer* fractal = drawn_fractal(scene)) fractal->plane = plane;
}

void show_formulas(Scene& scene, LayerEditor& layers) {
  if (std::ranges::all_of(scene.layers, is_fractal)) {
    layers.insert(scene, scene.layers.size(), find_preset("heart").scene.layers.front());
  }
}

}  // namespace

void draw_mode_switch(Workspace& workspace, LayerEditor& layers) {
  Scene& scene = workspace.scene;
  const Mode mode = mode_of(scene);
  const auto clicked = segments(std::array{"Julia", "Mandelbrot", "Plot"}, int(mode),
                                std::array{"Each pixel is a first z, and c is fixed", "Each pixel is a value of c",
                                           "Equations, inequalities and fields"});
  if (!clicked) return;

  // Layers are hidden and never deleted, so that nothing typed is lost.
  const auto chosen = Mode(*clicked);
  const bool shows_plots = chosen == Mode::plot;
  if (mode == Mode::plot || shows_plots) {
    for (Layer& layer : scene.layers) layer.visible = is_fractal(layer) != shows_plots;
    scene.axes = scene.grid = shows_plots;
    layers.forget_selection();
  }
  shows_plots ? show_formulas(scene, layers)
              : show_fractal(scene, chosen == Mode::julia ? Plane::julia : Plane::mandelbrot, layers);
  workspace.motion.stop();
  workspace.finished_view = scene.view = workspace.last_views.recall(scene).value_or(home_view(scene));
}

}  // namespace fieldscope
