#include "app/ui/icons.h"

#include "app/ui/widgets.h"

namespace fieldscope {

// Points are in designed units from the icon's middle.
void draw_icon(Icon icon, ImVec2 middle, ImU32 colour) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const float scale = look().scale;
  const auto at = [&](float x, float y) { return ImVec2(middle.x + x * scale, middle.y + y * scale); };
  const auto stroke = [&](std::initializer_list<ImVec2> points) {
    for (const ImVec2 point : points) draw.PathLineTo(point);
    draw.PathStroke(colour, ImDrawFlags_None, 1.4F * scale);
  };
  switch (icon) {
    case Icon::hidden: stroke({at(-6, 6), at(6, -6)}); [[fallthrough]];
    case Icon::shown:
      for (const float lid : {-9.0F, 9.0F}) {
        draw.PathLineTo(at(-7, 0));
        draw.PathBezierQuadraticCurveTo(at(0, lid), at(7, 0));
        stroke({});
      }
      draw.AddCircleFilled(middle, 2 * scale, colour);
      break;
    case Icon::pencil:
      stroke({at(-5.5F, 5.5F), at(-4.5F, 2), at(3, -5.5F), at(5.5F, -3), at(-2, 4.5F), at(-5.5F, 5.5F)});
      break;
    case Icon::up: stroke({at(-4.5F, 2), at(0, -2.5F), at(4.5F, 2)}); break;
    case Icon::down: stroke({at(-4.5F, -2), at(0, 2.5F), at(4.5F, -2)}); break;
    case Icon::remove:
      stroke({at(-4, -4), at(4, 4)});
      stroke({at(-4, 4), at(4, -4)});
      break;
    case Icon::play: draw.AddTriangleFilled(at(-3.5F, -5), at(5, 0), at(-3.5F, 5), colour); break;
    case Icon::pause:
      draw.AddRectFilled(at(-4.5F, -4.5F), at(-1.5F, 4.5F), colour);
      draw.AddRectFilled(at(1.5F, -4.5F), at(4.5F, 4.5F), colour);
      break;
    case Icon::add:
      stroke({at(-5, 0), at(5, 0)});
      stroke({at(0, -5), at(0, 5)});
      break;
    case Icon::options:
      for (const float x : {-4.5F, 0.0F, 4.5F}) draw.AddCircleFilled(at(x, 0), 1.4F * scale, colour);
      break;
    case Icon::folder: stroke({at(-6, 5), at(-6, -5), at(-2, -5), at(0, -3), at(6, -3), at(6, 5), at(-6, 5)}); break;
    case Icon::sidebar:
      stroke({at(2, -5.5F), at(-7, -5.5F), at(-7, 5.5F), at(7, 5.5F), at(7, -5.5F), at(2, -5.5F), at(2, 5.5F)});
      break;
    case Icon::warning:
      draw.AddTriangleFilled(at(0, -6), at(6.5F, 5), at(-6.5F, 5), colour);
      draw.AddRectFilled(at(-0.7F, -2.2F), at(0.7F, 1.4F), look().card);
      draw.AddRectFilled(at(-0.7F, 2.4F), at(0.7F, 3.8F), look().card);
      break;
    case Icon::grip:
      for (const float y : {-4.0F, 0.0F, 4.0F}) {
        for (const float x : {-2.0F, 2.0F}) draw.AddCircleFilled(at(x, y), 1.1F * scale, colour);
      }
      break;
  }
}

bool icon_button(Icon icon, const char* help, bool enabled) {
  const float side = ImGui::GetFrameHeight();
  ImGui::PushID(static_cast<int>(icon));
  const bool clicked = ImGui::InvisibleButton("icon", {side, side});
  ImGui::PopID();
  const ImVec2 corner = ImGui::GetItemRectMin();
  const bool lit = enabled && ImGui::IsItemHovered();
  if (lit) ImGui::GetWindowDrawList()->AddRectFilled(corner, ImGui::GetItemRectMax(), look().line, px(4));
  draw_icon(icon, {corner.x + side / 2, corner.y + side / 2}, lit ? look().text : enabled ? look().dim : look().hover);
  tooltip(help);
  return clicked && enabled;
}

}  // namespace fieldscope
