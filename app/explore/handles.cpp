#include "app/explore/handles.h"

#include <format>

#include "app/explore/pane.h"
#include "app/ui/layers/controls.h"
#include "app/ui/widgets.h"
#include "core/scene/layers.h"

namespace fieldscope {

void drag_handles(Workspace& workspace) {
  const Pane pane = picture_pane(workspace);
  const ImVec2 pointer = ImGui::GetIO().MousePos;
  // They are in the way of a picture that is only being looked at.
  if (!pane.holds(pane.in_pixels(pointer)) && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  const Layer* ground = backdrop(workspace.scene);
  for (Layer& layer : workspace.scene.layers) {
    if (!layer.visible || (ground != nullptr && &layer < ground)) continue;
    for (const LayerHandle& handle : handles_of(layer)) {
      const PixelPoint place = pane.place_of(handle.place);
      const std::string name = std::format("{} of layer {}", handle.name, layer.id.value_or(0));
      if (pane.holds(place) && grip(name.c_str(), pane.on_screen(place), px(4))) {
        handle.move(point_at(pane.view, pane.size, pane.nearest_inside(pane.in_pixels(pointer))));
      }
    }
  }
}

}  // namespace fieldscope
