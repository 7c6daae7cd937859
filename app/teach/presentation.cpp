#include "app/teach/presentation.h"

#include <array>
#include <cmath>
#include <utility>

#include "app/ui/picture_input.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

void draw_pointer(ImVec2 tip) {
  std::array<ImVec2, 7> outline{
      {{0, 0}, {13, 13}, {7.5F, 13.3F}, {10.6F, 20}, {7.6F, 21.3F}, {4.6F, 14.6F}, {0, 18.5F}}};
  for (ImVec2& point : outline) point = {tip.x + point.x * look().scale, tip.y + point.y * look().scale};
  ImDrawList& draw = *ImGui::GetForegroundDrawList();
  draw.AddConcavePolyFilled(outline.data(), outline.size(), IM_COL32(255, 214, 64, 255));
  for (const ImVec2 point : outline) draw.PathLineTo(point);
  draw.PathStroke(IM_COL32_BLACK, ImDrawFlags_Closed, 1.2F * look().scale);
  ImGui::SetMouseCursor(ImGuiMouseCursor_None);
}

void draw_hint(float middle) {
  const char* hint = "P brings the panels back";
  const ScopedFont font(nullptr, Look::small_size);
  const ImVec2 size = ImGui::CalcTextSize(hint);
  const ImVec2 at(std::round(middle - size.x / 2), px(14));
  ImDrawList& draw = *ImGui::GetForegroundDrawList();
  draw.AddRectFilled({at.x - px(10), at.y - px(5)}, {at.x + size.x + px(10), at.y + size.y + px(5)}, look().panel,
                     px(6));
  draw.AddText(at, look().text, hint);
}

}  // namespace

void Presentation::handle_keys(Workspace& workspace, const Readout& readout) {
  bool& presenting = workspace.teaching.presenting;
  // A clicker's "start" button sends F5 and Esc by turns.
  if (ImGui::IsKeyPressed(ImGuiKey_F5, false)) {
    presenting = true;
    if (!readout.fullscreen) workspace.toggle_fullscreen = took_the_screen_ = true;
  }
  const bool can_go_back = !readout.finished && workspace.finished_view != workspace.scene.view;
  const bool has_something_to_stop = can_go_back || workspace.motion.is_moving() || workspace.explore.autopilot ||
                                     workspace.aids.path != PathOfC::none || workspace.plays_timeline;
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !has_something_to_stop) presenting = false;
  if (was_typed("pP")) presenting = !presenting;
  if (!presenting && std::exchange(took_the_screen_, false)) workspace.toggle_fullscreen = readout.fullscreen;
}

void Presentation::draw(const Workspace& workspace) {
  const bool presenting = workspace.teaching.presenting;
  const ImGuiIO& io = ImGui::GetIO();
  // Whoever starts the program presenting knows the way.
  if (presenting && !was_presenting_) {
    shows_hint_ = ImGui::GetFrameCount() > 1;
  } else if (ImGui::IsAnyMouseDown() || io.MouseWheel != 0 || !io.InputQueueCharacters.empty() ||
             workspace.motion.is_moving()) {
    shows_hint_ = false;
  }
  was_presenting_ = presenting;
  if (!presenting) return;
  if (shows_hint_) draw_hint(io.DisplaySize.x - float(workspace.canvas.width) / io.DisplayFramebufferScale.x / 2);
  if (ImGui::IsMousePosValid()) draw_pointer(io.MousePos);
}

}  // namespace fieldscope
