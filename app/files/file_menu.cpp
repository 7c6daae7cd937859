// What the File menu shows. file_actions.cpp does what it offers.
#include "app/files/file_menu.h"

#include <imgui.h>

#include "app/files/name_row.h"
#include "app/ui/picture_input.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

constexpr float menu_width = 300;

}  // namespace

void FileMenu::draw_lists(Workspace& workspace) {
  if (!user_) return;
  if (ImGui::IsWindowAppearing()) {
    recent_files_ = user_->recent_files();
    if (std::error_code none; exists(user_->last_scene(), none)) recent_files_.push_back(user_->last_scene());
  }
  ImGui::Separator();
  if (ImGui::MenuItem("Bookmark this scene", "Ctrl+B")) add_bookmark(workspace.scene);
  if (ImGui::MenuItem("Bookmarks…", "B")) bookmarks_.open();
  draw_recent_files(workspace);
}

void FileMenu::draw_recent_files(Workspace& workspace) {
  if (!recent_files_.empty()) heading("RECENT");
  for (int index = 0; index < std::ssize(recent_files_); ++index) {
    const Path& path = recent_files_[index];
    const std::string name = path == user_->last_scene() ? "Where you left off" : path.filename().string();
    if (draw_name_row(index, {.name = name, .width = px(menu_width)})) {
      workspace.files_to_open.push_back(path.string());
      ImGui::CloseCurrentPopup();
    }
    tooltip(path.string());
  }
}

void FileMenu::handle_keys(Workspace& workspace) {
  if (was_pressed_with_ctrl(ImGuiKey_O)) ask_to_open(workspace);
  if (was_pressed_with_ctrl(ImGuiKey_S)) ask_to_save(workspace);
  if (ImGui::IsAnyItemActive()) return;  // A text box has its own use for the clipboard.
  if (was_pressed_with_ctrl(ImGuiKey_C)) copy(workspace.scene);
  if (was_pressed_with_ctrl(ImGuiKey_V)) paste(workspace);
  if (was_pressed_with_ctrl(ImGuiKey_B) && user_) add_bookmark(workspace.scene);
  if (was_typed("bB") && user_) bookmarks_.open();
}

std::optional<Scene> FileMenu::update(Workspace& workspace, const Readout& readout) {
  if (!autosaved_) start(workspace);
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) handle_keys(workspace);
  open_all(workspace, std::exchange(workspace.files_to_open, {}));
  if (const std::optional<Path> chosen = bookmarks_.draw(workspace)) {
    attempt("The bookmark was not opened",
            [&] { take(workspace, open_file(*chosen, workspace.picture), chosen->stem().string()); });
  }
  follow_lessons(workspace);
  notices_.draw(workspace);
  browser_.draw();
  if (const auto entry = entries_.draw(workspace.teaching.thumbnails)) open_entry(workspace, *entry);
  mend_missing_image(opened_ ? *opened_ : workspace.scene);
  if (user_) autosave(workspace.scene, readout.finished && !ImGui::IsAnyMouseDown());
  return std::exchange(opened_, std::nullopt);
}

}  // namespace fieldscope
