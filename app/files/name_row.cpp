#include "app/files/name_row.h"

#include "app/ui/widgets.h"

namespace fieldscope {

bool draw_name_row(int id, const NameRow& row) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(row.width > 0 ? row.width : full_width(), px(18));
  ImGui::PushID(id);
  const bool is_clicked = ImGui::Selectable("##row", row.is_selected, ImGuiSelectableFlags_NoAutoClosePopups, size);
  ImGui::PopID();
  draw_cut_text(corner, {corner.x + size.x, corner.y + size.y}, row.name, row.colour);
  return is_clicked;
}

}  // namespace fieldscope
