#include "app/files/file_browser.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <format>
#include <utility>

#include "app/files/name_row.h"
#include "app/ui/icons.h"
#include "app/ui/widgets.h"
#include "core/base/platform.h"
#include "core/base/text.h"

namespace fieldscope {

namespace fs = std::filesystem;

void FileBrowser::ask(FileRequest request) {
  request_ = std::move(request);
  is_new_ = true;
  enter(folder_);
  name_ = request_->name_to_save.value_or("");
}

bool FileBrowser::has_wanted_extension(const fs::path& path) const {
  return std::ranges::count(request_->extensions, lower_case(path.extension().string())) > 0;
}

void FileBrowser::enter(const fs::path& folder) {
  wants_focus_ = true;
  to_replace_.clear();
  problem_.clear();
  std::error_code error;
  const fs::path whole = fs::canonical(folder, error);
  std::vector<Entry> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
    std::error_code broken_link;
    const bool is_file = !entry->is_directory(broken_link);
    const std::string name = entry->path().filename().string();
    if (!name.starts_with('.') && (!is_file || has_wanted_extension(name))) entries.push_back({is_file, name});
  }
  if (error) {
    problem_ = "cannot list '" + folder.string() + "': " + error.message();
    return;
  }
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(entry.is_file, lower_case(entry.name)); });
  entries_ = std::move(entries);
  folder_ = whole;
}

void FileBrowser::choose() {
  wants_focus_ = true;
  const std::string typed(trimmed(name_));
  if (typed.empty() && request_->extensions.empty()) return std::exchange(request_, std::nullopt)->accept(folder_);
  if (typed.empty()) return;
  fs::path path = folder_ / typed_path(typed);
  problem_.clear();
  try {
    if (fs::is_directory(path)) {
      name_ = request_->name_to_save.value_or("");
      return enter(path);
    }
    if (request_->extensions.empty()) throw std::runtime_error("There is no folder " + quoted_excerpt(typed) + ".");
    if (request_->name_to_save) {
      if (!has_wanted_extension(path)) path += request_->extensions.front();
      if (request_->check) request_->check(path);
      if (fs::exists(path) && std::exchange(to_replace_, path) != path) return;
    }
    request_->accept(path);
    folder_ = path.parent_path();
    request_.reset();
  } catch (const std::runtime_error& error) {
    problem_ = error.what();
    to_replace_.clear();
  }
}

void FileBrowser::draw_folder_row() {
  if (icon_button(Icon::up, "The folder above", folder_.has_relative_path())) enter(folder_.parent_path());
  ImGui::SameLine();
  if (ImGui::Button("Home")) enter(home_folder());
  ImGui::SameLine();
  // The end of a long path says the most.
  std::string shown = folder_.string();
  for (size_t slash = 0; ImGui::CalcTextSize(shown.c_str()).x > full_width();) {
    slash = folder_.string().find(char(fs::path::preferred_separator), slash + 1);
    if (slash == std::string::npos) break;
    shown = "…" + folder_.string().substr(slash);
  }
  ImGui::TextDisabled("%s", shown.c_str());
}

void FileBrowser::draw_entries(float height) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, look().well);
  ImGui::BeginChild(ImGui::GetID(folder_.string().c_str()), {0, height}, ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleColor();
  if (entries_.empty()) ImGui::TextDisabled("No folders or files of this kind here");
  std::optional<Entry> clicked;
  ImGuiListClipper visible;
  for (visible.Begin(int(entries_.size())); visible.Step();) {
    for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
      const Entry& entry = entries_[index];
      const NameRow row{.name = entry.is_file ? entry.name : entry.name + "/",
                        .colour = entry.is_file ? look().text : look().accent,
                        .is_selected = entry.name == name_};
      if (draw_name_row(index, row)) clicked = entry;
    }
  }
  ImGui::EndChild();
  if (!clicked) return;
  if (!clicked->is_file) return enter(folder_ / clicked->name);
  to_replace_.clear();
  wants_focus_ = true;
  if (std::exchange(name_, clicked->name) == clicked->name) choose();
}

void FileBrowser::draw_choice_row() {
  const float button = px(76);
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width_before(2 * button + ImGui::GetStyle().ItemSpacing.x));
  const bool is_entered = ImGui::InputTextWithHint(
      "##name", "A name or a path", &name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemEdited()) to_replace_.clear();
  ImGui::SameLine();
  const bool is_cancelled = ImGui::Button("Cancel", {button, 0}) || ImGui::IsKeyPressed(ImGuiKey_Escape);
  ImGui::SameLine();
  const char* verb = request_->extensions.empty() ? "Choose"
                     : !request_->name_to_save    ? "Open"
                     : to_replace_.empty()        ? "Save"
                                                  : "Replace";
  if (primary_button(verb, button) || is_entered) choose();
  if (is_cancelled) request_.reset();
}

void FileBrowser::draw() {
  const std::string name = std::format("file browser {}", static_cast<const void*>(this));
  if (std::exchange(is_new_, false)) ImGui::OpenPopup(name.c_str());
  if (!ImGui::IsPopupOpen(name.c_str())) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(px(620), screen.x - px(24)), std::min(px(460), screen.y - px(24))});
  skip_fading_in();
  ImGui::PushStyleColor(ImGuiCol_ModalWindowDimBg, IM_COL32(0, 0, 0, 110));
  const bool is_open =
      ImGui::BeginPopupModal(name.c_str(), nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor();
  if (!is_open) return;
  if (request_) {
    {
      const ScopedFont font(look().medium, Look::formula_size);
      ImGui::TextUnformatted(request_->title.c_str());
    }
    draw_folder_row();
    const std::string remark =
        to_replace_.empty() ? problem_ : "'" + to_replace_.filename().string() + "' already exists. Replace it?";
    const float remark_height =
        remark.empty() ? 0 : ImGui::CalcTextSize(remark.c_str(), nullptr, false, full_width()).y;
    draw_entries(-ImGui::GetFrameHeightWithSpacing() - remark_height - ImGui::GetStyle().ItemSpacing.y);
    if (!remark.empty()) note(remark, problem_.empty() ? look().warning : look().error);
    ImGui::SetCursorPosY(ImGui::GetWindowHeight() - ImGui::GetStyle().WindowPadding.y - ImGui::GetFrameHeight());
  }
  if (request_) draw_choice_row();
  if (!request_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace fieldscope
