#include "app/files/name_row.h"

#include <imgui_internal.h>

#include "app/ui/widgets.h"

namespace fieldscope {

bool draw_name_row(int id, const NameRow& row) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(row.width > 0 ? row.width : full_width(), px(18));
  ImGui::PushID(id);
  const bool is_clicked = ImGui::Selectable("##row", row.is_selected, ImGuiSelectableFlags_NoAutoClosePopups, size);
  ImGui::PopID();
  ImGui::PushStyleColor(ImGuiCol_Text, row.colour);
  const ImVec2 end(corner.x + size.x, corner.y + size.y);
  ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), corner, end, end.x, row.name.data(),
                            row.name.data() + row.name.size(), nullptr);
  ImGui::PopStyleColor();
  return is_clicked;
}

}  // namespace fieldscope
