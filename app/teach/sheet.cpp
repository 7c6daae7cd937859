#include "app/teach/sheet.h"

#include <algorithm>

#include "app/ui/icons.h"
#include "app/ui/picture_input.h"
#include "app/ui/widgets.h"

namespace fieldscope {

bool begin_sheet(const char* title, ImVec2 largest, const char* keys) {
  if (!ImGui::IsPopupOpen(title)) return false;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  const ImVec2 size(std::min(largest.x, whole.x - px(32)), std::min(largest.y, whole.y - px(32)));
  ImGui::SetNextWindowPos({whole.x / 2, whole.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(20), px(14)});
  const bool is_open = ImGui::BeginPopup(title, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  if (!is_open) return false;

  // Dims all that lies outside.
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetWindowPos();
  draw.PushClipRectFullScreen();
  draw.AddRectFilled({0, 0}, whole, IM_COL32(0, 0, 0, 150));
  draw.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, look().panel, px(8));
  draw.PopClipRect();
  {
    const ScopedFont font(look().medium, Look::title_size);
    ImGui::TextUnformatted(title);
  }
  align_right(ImGui::GetFrameHeight());
  const bool is_dismissed = ImGui::IsKeyPressed(ImGuiKey_Escape) || (!ImGui::IsWindowAppearing() && was_typed(keys));
  if (icon_button(Icon::remove, "Close (Esc)") || is_dismissed) ImGui::CloseCurrentPopup();
  ImGui::BeginChild("contents", {0, 0}, 0, ImGuiWindowFlags_NoBackground);
  return true;
}

void end_sheet() {
  ImGui::EndChild();
  ImGui::EndPopup();
}

}  // namespace fieldscope
