#include "app/files/notices.h"

#include <algorithm>
#include <optional>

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
    if (is_list ? draw_name_row(index, {label}) : toggle(label.c_str(), index == 0, 0)) response = {!is_list, run};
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

}  // namespace

void Notices::clear() {
  std::erase_if(notices_, [](const Notice& notice) { return !notice.on_close; });
}

void Notices::show(Notice notice) {
  clear();
  notices_.push_back(std::move(notice));
}

void Notices::draw() {
  const ImGuiIO& io = ImGui::GetIO();
  const float margin = px(12);
  float top = margin;
  for (size_t index = 0; index < notices_.size(); ++index) {
    ImGui::SetNextWindowPos({io.DisplaySize.x - margin, top}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({std::min(px(360), io.DisplaySize.x - 2 * margin), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, px(1));
    ImGui::Begin(("notice " + std::to_string(index)).c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    Response response = draw_notice(notices_[index]);
    const bool is_passed_over = notices_[index].actions.empty() && !ImGui::IsWindowAppearing() &&
                                (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || io.MouseWheel != 0) &&
                                !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    top += ImGui::GetWindowHeight() + margin / 2;
    ImGui::End();
    if (response.closes || is_passed_over) notices_.erase(notices_.begin() + std::ptrdiff_t(index));
    if (response.run) return response.run();  // It may show another.
  }
}

}  // namespace fieldscope
