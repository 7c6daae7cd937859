#include "app/files/crop_frame.h"

#include <algorithm>
#include <format>

#include "app/explore/pane.h"
#include "app/ui/widgets.h"
#include "core/scene/view_part.h"

namespace fieldscope {

CropFrame::Part CropFrame::part(Box area, Size shape) const {
  const Size picture{area.width, area.height};
  const glm::dvec2 whole = far_corner_of(picture);
  const glm::dvec2 size = glm::min(far_corner_of(shape) * enlargement(shape, picture) * scale_, whole);
  return {PixelPoint(area.x, area.y) + glm::clamp(middle_ * whole, size / 2.0, whole - size / 2.0), size};
}

void CropFrame::draw(const Workspace& workspace, Box area, Size shape) {
  constexpr double least_scale = 0.05;
  const Pane pane = picture_pane(workspace);
  const glm::dvec2 corner(area.x, area.y), whole(area.width, area.height);
  const PixelPoint pointer = pane.nearest_inside(pane.in_pixels(ImGui::GetIO().MousePos));
  const auto [middle, size] = part(area, shape);
  const auto place = [&](PixelPoint pixel) {
    return pane.on_screen(pane.nearest_inside(pixel, std::min({double(px(7)), whole.x / 2, whole.y / 2})));
  };
  if (size != whole && grip("crop middle", place(middle), px(3))) middle_ = (pointer - corner) / whole;
  for (const glm::dvec2 way : {glm::dvec2(-1, -1), glm::dvec2(1, -1), glm::dvec2(-1, 1), glm::dvec2(1, 1)}) {
    if (!grip(std::format("crop corner {} {}", way.x, way.y).c_str(), place(middle + way * size / 2.0), px(4)))
      continue;
    // The opposite corner stays, and the frame keeps its shape.
    const PixelPoint fixed = middle - way * size / 2.0;
    const glm::dvec2 largest = size / scale_, wanted = (pointer - fixed) * way / largest;
    const glm::dvec2 room = glm::abs(corner + (way + 1.0) / 2.0 * whole - fixed) / largest;
    scale_ = std::max(std::min({std::max(wanted.x, wanted.y), room.x, room.y, 1.0}), least_scale);
    middle_ = (fixed - corner + way * largest * scale_ / 2.0) / whole;
    break;
  }

  const ImVec2 from = pane.on_screen(glm::round(middle - size / 2.0)),
               to = pane.on_screen(glm::round(middle + size / 2.0)), end = pane.end();
  constexpr ImU32 veil = IM_COL32(0, 0, 0, 140);
  ImDrawList& draw = *ImGui::GetBackgroundDrawList();
  draw.AddRectFilled(pane.corner, {end.x, from.y}, veil);
  draw.AddRectFilled({pane.corner.x, to.y}, end, veil);
  draw.AddRectFilled({pane.corner.x, from.y}, {from.x, to.y}, veil);
  draw.AddRectFilled({to.x, from.y}, {end.x, to.y}, veil);
  draw.AddRect(from, to, look().accent, 0.0F, ImDrawFlags_None, px(2));
}

}  // namespace fieldscope
