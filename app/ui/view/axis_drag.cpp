#include "app/ui/view/axis_drag.h"

#include <algorithm>
#include <cmath>

#include "app/common/view_shape.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

// Near the point that stays still, a small move would be a huge change of scale.
constexpr float reach = 5, least_lever = 32, shortest_lever = 4;

// Where the axes cross. A logarithmic one has no 0, so the other lies along the edge.
PixelPoint crossing_of_axes(const Workspace& workspace) {
  const PixelPoint origin = pixel_of(workspace.scene.view, workspace.picture, {});
  const auto [x, y] = workspace.scene.figure.logarithmic();
  return {x ? 0 : origin.x, y ? workspace.picture.height : origin.y};
}

void highlight(const Workspace& workspace, int axis) {
  PixelPoint from = crossing_of_axes(workspace), to = from;
  from[axis] = 0;
  to[axis] = far_corner_of(workspace.picture)[axis];
  const auto on_screen = [&](PixelPoint pixel) { return to_gui(workspace.corner + pixel / pixel_density() - 0.5); };
  ImGui::GetWindowDrawList()->AddLine(on_screen(from), on_screen(to), ImGui::GetColorU32(look().accent, 0.45F), px(5));
  ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
}

}  // namespace

std::optional<AxisDrag::Hold> AxisDrag::hold_at(const Workspace& workspace, PixelPoint pointer) {
  const Scene& scene = workspace.scene;
  if (!scene.axes || scene.figure.frame || !has_edges(scene.view) ||
      (scene.spectrum.alone && scene.spectrum.transforms > 0))
    return std::nullopt;
  const PixelPoint origin = crossing_of_axes(workspace), end = far_corner_of(workspace.picture);
  for (const int axis : {0, 1}) {
    PixelPoint anchor = origin;
    if (origin[axis] < 0 || origin[axis] > end[axis]) anchor[axis] = end[axis] / 2;
    const glm::dvec2 away = glm::abs(pointer - anchor) / pixel_density();
    if (away[1 - axis] <= px(reach) && away[axis] >= px(least_lever)) return Hold{axis, anchor, pointer, scene.view};
  }
  return std::nullopt;
}

bool AxisDrag::handle(Workspace& workspace, PixelPoint pointer) {
  const bool is_pressed = ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (is_pressed) held_ = hold_at(workspace, pointer);
  if (!is_dragged()) held_.reset();
  if (!held_) {
    const bool is_idle = ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown();
    if (const auto offered = is_idle ? hold_at(workspace, pointer) : std::nullopt) highlight(workspace, offered->axis);
    return false;
  }
  const auto& [axis, anchor, start, view] = *held_;
  if (!is_pressed && has_pointer_moved()) {
    const double lever = start[axis] - anchor[axis];
    glm::dvec2 factors(1);
    factors[axis] = std::max((pointer[axis] - anchor[axis]) / lever, px(shortest_lever) / std::abs(lever));
    workspace.scene.view = stretched(view, workspace.picture, anchor, factors);
  }
  highlight(workspace, axis);
  return true;
}

}  // namespace fieldscope
