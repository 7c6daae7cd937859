// What the File menu shows. file_actions.cpp does what it offers.
#include "app/files/file_menu.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "app/files/name_row.h"
#include "app/ui/icons.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

constexpr float menu_width = 300;
constexpr size_t most_bookmarks_in_sight = 6;

}  // namespace

void FileMenu::draw_lists(Workspace& workspace) {
  if (!user_) return;
  if (ImGui::IsWindowAppearing()) {
    bookmarks_ = user_->bookmarks();
    recent_files_ = user_->recent_files();
    if (std::error_code none; exists(user_->last_scene(), none)) recent_files_.push_back(user_->last_scene());
  }
  ImGui::Separator();
  draw_bookmarks(workspace);
  draw_recent_files(workspace);
}

void FileMenu::draw_bookmarks(Workspace& workspace) {
  heading("BOOKMARKS");
  const float button = px(52);
  ImGui::SetNextItemWidth(px(menu_width) - button - ImGui::GetStyle().ItemSpacing.x);
  const bool is_entered =
      ImGui::InputTextWithHint("##name", "Name this scene", &bookmark_name_, ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  if (ImGui::Button("Add", {button, 0}) || is_entered) add_bookmark(workspace.scene);
  tooltip("Ctrl+B");
  if (bookmarks_.empty()) return;

  std::optional<Path> opened, removed;
  const auto rows = float(std::min(bookmarks_.size(), most_bookmarks_in_sight));
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, px(2));
  ImGui::BeginChild("bookmarks",
                    {px(menu_width), rows * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y}, 0,
                    ImGuiWindowFlags_NoBackground);
  for (int index = 0; index < std::ssize(bookmarks_); ++index) {
    const Path& path = bookmarks_[index];
    ImGui::PushID(index);
    if (draw_name_row(index, {.name = path.stem(), .width = width_before(ImGui::GetFrameHeight())})) opened = path;
    ImGui::SameLine();
    if (icon_button(Icon::remove, "Remove this bookmark")) removed = path;
    ImGui::PopID();
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  if (removed) remove_bookmark(*removed);
  if (!opened) return;
  attempt("The bookmark was not opened",
          [&] { take(workspace, open_file(*opened, workspace.picture), opened->stem()); });
  ImGui::CloseCurrentPopup();
}

void FileMenu::draw_recent_files(Workspace& workspace) {
  if (!recent_files_.empty()) heading("RECENT");
  for (int index = 0; index < std::ssize(recent_files_); ++index) {
    const Path& path = recent_files_[index];
    const std::string name = path == user_->last_scene() ? "Where you left off" : path.filename().string();
    if (draw_name_row(index, {.name = name, .width = px(menu_width)})) {
      workspace.files_to_open.push_back(path);
      ImGui::CloseCurrentPopup();
    }
    tooltip(path);
  }
}

void FileMenu::handle_keys(Workspace& workspace) {
  if (was_pressed_with_ctrl(ImGuiKey_O)) ask_to_open(workspace);
  if (was_pressed_with_ctrl(ImGuiKey_S)) ask_to_save(workspace);
  if (ImGui::IsAnyItemActive()) return;  // A text box has its own use for the clipboard.
  if (was_pressed_with_ctrl(ImGuiKey_C)) copy(workspace.scene);
  if (was_pressed_with_ctrl(ImGuiKey_V)) paste(workspace);
  if (was_pressed_with_ctrl(ImGuiKey_B) && user_) add_bookmark(workspace.scene);
}

std::optional<Scene> FileMenu::update(Workspace& workspace, const Readout& readout) {
  if (!autosaved_) start(workspace);
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) handle_keys(workspace);
  open_all(workspace, std::exchange(workspace.files_to_open, {}));
  notices_.draw(workspace);
  browser_.draw();
  mend_missing_image(opened_ ? *opened_ : workspace.scene);
  if (user_) autosave(workspace.scene, readout.finished && !ImGui::IsAnyMouseDown());
  return std::exchange(opened_, std::nullopt);
}

}  // namespace fieldscope
