#include "app/explore/explorer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/explore/aided_scene.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/escape/iterated_map.h"

namespace fieldscope {
namespace {

// Under a large bailout the first steps show nothing. For z^2+c the least radius that proves escape is known.
std::optional<double> tightest_bailout(const FractalLayer& fractal, const IteratedMap* map) {
  if (map == nullptr || !map->is_quadratic) return std::nullopt;
  const double c = fractal.plane == Plane::julia ? std::hypot(fractal.c.re.to_double(), fractal.c.im.to_double()) : 0;
  return std::min(fractal.bailout, std::max(2.0, c));
}

}  // namespace

void Explorer::match_map(const FractalLayer& fractal) {
  if (fractal.formula == mapped_.formula && fractal.start == mapped_.start && fractal.plane == mapped_.plane) return;
  mapped_ = fractal;
  try {
    map_ = std::make_shared<const IteratedMap>(fractal);
  } catch (const BadInput&) {
    map_.reset();  // The picture is refused too, and the status line says why.
  }
}

void Explorer::update(Workspace& workspace, const Readout& readout, double seconds) {
  Exploring& exploring = workspace.exploring;
  zoom_while_held(workspace, seconds);
  autopilot_.steer(workspace, seconds);
  cycle_colours(workspace, seconds);

  const bool swaps = std::exchange(exploring.swap_planes, false);
  const FractalLayer* fractal = drawn_fractal(workspace.scene);
  if (fractal != nullptr) {
    if (swaps) inset_.swap_planes(workspace, map_.get());
    match_map(*fractal);
    exploring.stepped_bailout = tightest_bailout(*fractal, map_.get());
  }
  orbit_.update(workspace, readout, fractal != nullptr ? map_ : nullptr);
  inset_.update(workspace, map_.get(), seconds);
}

void Explorer::draw(const Workspace& workspace) const {
  if (drawn_fractal(workspace.scene) == nullptr) return;
  const Pane picture = picture_pane(workspace);
  orbit_.draw_path(picture);
  inset_.draw(workspace);
  if (const auto julia = inset_.julia_pane(workspace)) orbit_.draw_path(*julia);
  orbit_.draw_fate(picture);
  if (const auto limit = workspace.aids.stepped_limit) {
    const ScopedFont font(look().medium, Look::title_size);
    picture.label({picture.corner.x + px(12), picture.corner.y + px(12)},
                  "After " + grouped(*limit) + (*limit == 1 ? " step" : " steps"));
  }
}

}  // namespace fieldscope
