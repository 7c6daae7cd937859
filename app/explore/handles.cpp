#include "app/explore/handles.h"

#include <format>

#include "app/explore/pane.h"
#include "app/ui/layers/controls.h"
#include "app/ui/layers/curve_controls.h"
#include "app/ui/widgets.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

bool is_in_sight(const Layer& layer, const Scene& scene) { return layer.visible && !is_covered(layer, scene); }

// Tells a point that can be dragged from one that cannot.
void draw_halo(const Pane& pane, PixelPoint place, Rgba ink) {
  constexpr float opacity = 0.22F, lit_opacity = 0.4F;
  const ImVec2 at = pane.on_screen(place), reach(px(grip_reach), px(grip_reach));
  const bool is_lit =
      ImGui::IsMouseHoveringRect({at.x - reach.x, at.y - reach.y}, {at.x + reach.x, at.y + reach.y}, false);
  ImDrawList& draw = *ImGui::GetBackgroundDrawList();
  draw.PushClipRect(pane.corner, pane.end());
  draw.AddCircleFilled(at, reach.x, ImGui::GetColorU32(packed(ink), is_lit ? lit_opacity : opacity));
  draw.PopClipRect();
}

}  // namespace

void drag_handles(Workspace& workspace, bool is_editing) {
  Scene& scene = workspace.scene;
  const Pane pane = picture_pane(workspace);
  const PixelPoint pointer = pane.in_pixels(ImGui::GetIO().MousePos);
  const auto for_each_handle = [&](const auto& visit) {
    for (Layer& layer : scene.layers) {
      if (!is_in_sight(layer, scene)) continue;
      int number = 0;
      for (const LayerHandle& handle : handles_of(layer, scene, pane.size)) {
        ++number;
        if (pane.holds(handle.place) && (is_editing || handle.is_for_audience)) visit(layer, handle, number);
      }
    }
  };
  // Grips are in the way of a picture that is only being looked at.
  if (pane.holds(pointer) || ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    for_each_handle([&](const Layer& layer, const LayerHandle& handle, int number) {
      const std::string name = std::format("handle {} of layer {}", number, layer.id.value_or(0));
      if (grip(name.c_str(), pane.on_screen(handle.place), handle.is_drawn ? 0 : px(4)))
        handle.move(pane.nearest_inside(pointer));
    });
  }
  for_each_handle([&](Layer& layer, const LayerHandle& handle, int /*number*/) {
    if (const Rgba* ink = ink_of(layer); ink != nullptr && handle.is_drawn) draw_halo(pane, handle.place, *ink);
  });
}

void start_clicked_solution(Workspace& workspace, Layer* selected) {
  if (!workspace.is_picture_clicked || !workspace.pointer) return;
  FlowLayer* flow = nullptr;
  for (Layer& layer : workspace.scene.layers) {
    const bool may_take_it = (selected == nullptr || selected == &layer) && is_in_sight(layer, workspace.scene);
    if (may_take_it && layer.as<FlowLayer>() != nullptr) flow = layer.as<FlowLayer>();
  }
  if (flow != nullptr)
    workspace.notice = add_solution_through(*flow, workspace.scene, workspace.picture, *workspace.pointer);
}

}  // namespace fieldscope
