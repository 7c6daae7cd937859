#include "app/ui/internals.h"

#include <imgui_internal.h>

#include <algorithm>

#include <ranges>

namespace fieldscope {

bool has_queued_events() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

bool is_tooltip_awaited() { return ImGui::GetCurrentContext()->HoverItemDelayId != 0; }

bool was_pressed_with_ctrl(ImGuiKey key) {
  // A slow frame takes many events, and Ctrl may have gone up before the key's or after it.
  bool was_held = ImGui::GetIO().KeyCtrl;
  for (const ImGuiInputEvent& event : std::views::reverse(ImGui::GetCurrentContext()->InputEventsTrail)) {
    if (event.Type != ImGuiInputEventType_Key) continue;
    if (event.Key.Key == key && event.Key.Down) return was_held;
    if (event.Key.Key == ImGuiMod_Ctrl) was_held = !event.Key.Down;
  }
  return false;
}

int open_popup_count() { return ImGui::GetCurrentContext()->OpenPopupStack.Size; }

void close_top_popup() {
  if (open_popup_count() == 0) return;
  const ImGuiWindow* top = ImGui::GetCurrentContext()->OpenPopupStack.back().Window;
  if (top == nullptr || (top->Flags & ImGuiWindowFlags_Modal) == 0)
    ImGui::ClosePopupToLevel(open_popup_count() - 1, true);
}

void skip_fading_in() { ImGui::GetCurrentContext()->DimBgRatio = 1; }

void draw_cut_text(ImVec2 from, ImVec2 to, std::string_view text, ImU32 colour) {
  if (text.empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), from, to, to.x, text.data(), text.data() + text.size(),
                            nullptr);
  ImGui::PopStyleColor();
}

std::vector<std::string_view> wrapped_lines(std::string_view text, float box_width, size_t most) {
  [[maybe_unused]] const float width = box_width - ImGui::GetStyle().FramePadding.x - ImGui::GetStyle().ScrollbarSize;
  std::vector<std::string_view> lines;
  while (lines.size() < most) {
#if IMGUI_VERSION_NUM >= 19230
    const char* end = ImFontCalcWordWrapPositionEx(ImGui::GetFont(), ImGui::GetFontSize(), text.begin(), text.end(),
                                                   width, ImDrawTextFlags_WrapKeepBlanks);
#else
    const char* end = std::ranges::find(text, '\n');
#endif
    lines.emplace_back(text.begin(), end);
    if (end == text.end()) break;
    text = {*end == '\n' ? end + 1 : end, text.end()};
  }
  return lines;
}

std::optional<TextBoxSurface> last_text_box() {
  const auto& windows = ImGui::GetCurrentWindow()->DC.ChildWindows;
  if (!ImGui::IsItemVisible() || windows.empty()) return std::nullopt;
  const ImGuiWindow& box = *windows.back();
  const ImGuiInputTextState* typing = ImGui::IsItemActive() ? ImGui::GetInputTextState(ImGui::GetActiveID()) : nullptr;
  const ImVec2 corner{box.Pos.x - (typing != nullptr ? typing->Scroll.x : 0), box.Pos.y};
  return TextBoxSurface{
      box.DrawList, corner, box.Size.x, box.Scroll.y, box.OuterRectClipped.Min, box.OuterRectClipped.Max};
}

}  // namespace fieldscope
