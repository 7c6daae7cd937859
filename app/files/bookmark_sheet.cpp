#include "app/files/bookmark_sheet.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "app/teach/cards.h"
#include "app/teach/sheet.h"
#include "app/ui/icons.h"
#include "app/ui/status/status_line.h"
#include "app/ui/widgets.h"
#include "core/files/open_file.h"

namespace fieldscope {
namespace {

constexpr const char* title = "Bookmarks";

// Over the corner of the last card, while the pointer is on that.
bool remove_button(ImVec2& corner) {
  const ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
  if (!ImGui::IsMouseHoveringRect(from, to)) return false;
  const float side = ImGui::GetFrameHeight();
  corner = {to.x - side - px(5), from.y + px(5)};
  ImGui::SetCursorScreenPos(corner);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + side, corner.y + side}, look().panel, px(4));
  const bool is_clicked = icon_button(Icon::remove, "Remove this bookmark");
  // The next card is placed after this item.
  ImGui::SetCursorScreenPos(from);
  ImGui::Dummy({to.x - from.x, to.y - from.y});
  return is_clicked;
}

}  // namespace

std::string BookmarkSheet::add(const Scene& scene) {
  const std::filesystem::path file = files_.add(name_, scene_text_for({}, scene));
  name_.clear();
  return file.stem().string();
}

void BookmarkSheet::refresh(Size picture) {
  bookmarks_.clear();
  for (const std::filesystem::path& file : files_.list()) {
    Bookmark& bookmark = bookmarks_.emplace_back(Bookmark{file});
    try {
      bookmark.scene = open_file(file, picture).scene;
      if (bookmark.scene) bookmark.depth = zoom_text(*bookmark.scene);
    } catch (const std::runtime_error& error) {
      bookmark.problem = error.what();
    }
  }
}

void BookmarkSheet::change(Size picture, const std::function<void()>& action) {
  problem_.clear();
  try {
    action();
  } catch (const std::runtime_error& error) {
    problem_ = error.what();
  }
  refresh(picture);
}

void BookmarkSheet::draw_first_row(Workspace& workspace) {
  ImGui::Spacing();
  ImGui::PushStyleColor(ImGuiCol_FrameBg, look().card);
  ImGui::SetNextItemWidth(std::min(px(260), full_width() / 2));
  const bool is_entered =
      ImGui::InputTextWithHint("##name", "Name this scene", &name_, ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::PopStyleColor();
  ImGui::SameLine();
  if (primary_button("Add", px(56)) || is_entered) change(workspace.picture, [&] { add(workspace.scene); });
  tooltip("Ctrl+B adds one at any time");
  if (const std::optional<std::string> removed = files_.removed()) {
    ImGui::SameLine(0, px(20));
    if (ImGui::Button("Put back")) change(workspace.picture, [&] { files_.restore(); });
    ImGui::SameLine();
    ImGui::TextDisabled("%s", removed->c_str());
  }
  if (!problem_.empty()) note(problem_, look().error);
  ImGui::Spacing();
}

std::optional<std::filesystem::path> BookmarkSheet::draw(Workspace& workspace) {
  if (std::exchange(should_open_, false)) {
    ImGui::OpenPopup(title);
    change(workspace.picture, [] {});
  }
  if (!begin_sheet(title, {px(1040), px(640)}, "")) return std::nullopt;
  draw_first_row(workspace);
  if (bookmarks_.empty()) note("The scenes that you add are shown here.", look().dim);
  ThumbnailOrders& thumbnails = workspace.teaching.thumbnails;
  Cards cards(thumbnails, usual_card_aspect);
  std::optional<std::filesystem::path> chosen, unwanted;
  const float side = ImGui::GetFrameHeight();
  const bool is_on_remove =
      ImGui::IsMouseHoveringRect(remove_corner_, {remove_corner_.x + side, remove_corner_.y + side});
  for (const auto& [file, scene, depth, problem] : bookmarks_) {
    // Overlap alone goes by the last frame's hover, and a finger presses without hovering.
    ImGui::BeginDisabled(is_on_remove);
    if (is_on_remove) ImGui::SetNextItemAllowOverlap();
    if (!scene) cards.draw_blank(file.stem().string(), "It cannot be opened", problem);
    if (scene && cards.draw(thumbnails.keep(*scene), file.stem().string(), "", depth)) chosen = file;
    ImGui::EndDisabled();
    ImGui::PushID(&file);
    if (remove_button(remove_corner_)) unwanted = file;
    ImGui::PopID();
  }
  if (unwanted) change(workspace.picture, [&] { files_.remove(*unwanted); });
  end_sheet();
  return chosen;
}

}  // namespace fieldscope
