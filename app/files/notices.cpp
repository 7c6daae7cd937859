#include "app/files/notices.h"

#include <algorithm>
#include <utility>

#include "app/files/name_row.h"
#include "app/ui/icons.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

constexpr size_t most_lines = 6, most_buttons = 3;

struct Response {
  bool closes = false;
  std::function<void()> run;
};

// A few actions are buttons that end the notice. Many are a list to try one after another.
Response draw_actions(const std::vector<Notice::Action>& actions) {
  const bool is_list = actions.size() > most_buttons;
  if (is_list) ImGui::BeginChild("actions", {0, px(24) * float(std::min(actions.size(), most_lines))});
  Response response;
  for (int index = 0; index < std::ssize(actions); ++index) {
    const auto& [label, run] = actions[index];
    if (!is_list && index > 0) ImGui::SameLine();
    if (is_list      ? draw_name_row(index, {label})
        : index == 0 ? primary_button(label.c_str(), 0)
                     : ImGui::Button(label.c_str()))
      response = {!is_list, run};
  }
  if (is_list) ImGui::EndChild();
  return response;
}

Response draw_notice(const Notice& notice) {
  const ImVec2 corner = ImGui::GetCursorPos();
  ImGui::SetCursorPos({ImGui::GetWindowWidth() - corner.x - ImGui::GetFrameHeight(), corner.y});
  const bool is_closed = icon_button(Icon::remove, "Close");
  ImGui::SetCursorPos(corner);
  {
    const ScopedFont font(look().medium, Look::text_size);
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(corner.x + width_before(ImGui::GetFrameHeight()));
    ImGui::TextUnformatted(notice.title.c_str());
    ImGui::PopTextWrapPos();
  }
  const size_t shown = std::min(notice.lines.size(), most_lines);
  for (size_t index = 0; index < shown; ++index) {
    note(notice.lines[index], notice.is_error ? look().error : look().warning);
  }
  if (shown < notice.lines.size()) note("and " + std::to_string(notice.lines.size() - shown) + " more", look().dim);
  const Response response = draw_actions(notice.actions);
  return is_closed ? Response{true, notice.on_close} : response;
}

double lifetime_ms(const Notice& notice) {
  return !notice.actions.empty() ? 60'000 : !notice.lines.empty() ? 20'000 : 4'000;
}

}  // namespace

void Notices::clear() {
  std::erase_if(notices_, [](const Shown& shown) { return !shown.notice.on_close; });
}

void Notices::show(Notice notice) {
  clear();
  notices_.push_back({std::move(notice)});
}

void Notices::draw(Workspace& workspace) {
  if (notices_.empty()) return;
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 corner = to_gui(workspace.corner), canvas = to_gui(far_corner_of(workspace.canvas) / pixel_density());
  // A colour bar lies to the right, and while presenting, a hint above.
  const float width = std::min(std::clamp(canvas.x - px(160), px(260), px(360)), io.DisplaySize.x);
  const float left = std::clamp(std::round(corner.x + (canvas.x - width) / 2), 0.0F, io.DisplaySize.x - width);
  const float top = px(workspace.teaching.presenting ? 42 : 12);
  // One window holds them all, so that none can lie over another.
  begin_floating_pane("notices", {left, corner.y + top}, {0, 0}, width, canvas.y - top - px(12));
  const bool is_read =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  const bool is_passed_over = !is_read && (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || io.MouseWheel != 0);
  std::function<void()> action;
  std::vector<Shown> staying;
  for (Shown& shown : notices_) {
    if (&shown != notices_.data()) ImGui::Separator();
    ImGui::PushID(int(&shown - notices_.data()));
    const Response response = draw_notice(shown.notice);
    ImGui::PopID();
    if (response.run) action = response.run;
    const bool is_new = std::exchange(shown.is_new, false), waits = bool(shown.notice.on_close);
    if (is_read || is_new) shown.age = {};
    const double left_ms = lifetime_ms(shown.notice) - shown.age.elapsed_ms();
    if (response.closes || (!waits && left_ms <= 0) || (is_passed_over && !is_new && shown.notice.actions.empty()))
      continue;
    if (!waits) workspace.wake_after(left_ms);
    staying.push_back(shown);
  }
  ImGui::End();
  notices_ = std::move(staying);
  if (action) action();  // It may show another.
}

}  // namespace fieldscope
