#include "app/explore/explorer.h"

#include <utility>

#include "app/common/scene_formulas.h"
#include "app/explore/aided_scene.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/escape/iterated_map.h"
#include "core/scene/layers.h"

namespace fieldscope {

void Explorer::match_map(const FractalLayer& fractal, const std::vector<Parameter>& parameters) {
  const MapText text(fractal, parameters);
  if (std::exchange(mapped_, text) == text) return;
  try {
    map_ = std::make_shared<const IteratedMap>(fractal, parameters);
  } catch (const BadInput&) {
    map_.reset();  // The picture is refused too, and the status line says why.
  }
}

FrameOrders Explorer::update(Workspace& workspace, const Readout& readout, double seconds) {
  zoom_while_held(workspace, seconds);
  autopilot_.steer(workspace, readout.side_pictures, seconds);
  cycle_colours(workspace, seconds);

  const bool swaps = std::exchange(workspace.explore.swap_planes, false);
  const FractalLayer* fractal = drawn_fractal(workspace.scene);
  if (fractal != nullptr) {
    if (swaps) inset_.swap_planes(workspace, map_.get());
    match_map(*fractal, workspace.scene.parameters);
  }
  orbit_.update(workspace, readout, fractal != nullptr ? map_ : nullptr);
  inset_.update(workspace, map_.get(), seconds);

  FrameOrders orders{.picture = {without_blank_layers(aided_scene(workspace, map_.get())), workspace.canvas},
                     .inset = inset_.ordered(),
                     .probe = workspace.spectrum_pointer};
  if (workspace.explore.autopilot) orders.scout = scout_order(orders.picture.scene, workspace.picture);
  return orders;
}

void Explorer::draw(const Workspace& workspace, const Readout& readout) const {
  if (drawn_fractal(workspace.scene) == nullptr) return;
  const Pane picture = picture_pane(workspace);
  orbit_.draw_path(picture);
  inset_.draw(workspace, readout.side_pictures);
  if (const auto julia = inset_.julia_pane()) orbit_.draw_path(*julia);
  orbit_.draw_fate(picture);
  if (const auto limit = workspace.aids.stepped_limit) {
    const ScopedFont font(look().medium, Look::title_size);
    picture.label({picture.corner.x + px(12), picture.corner.y + px(12)},
                  "After " + grouped(*limit) + (*limit == 1 ? " step" : " steps"));
  }
}

}  // namespace fieldscope
