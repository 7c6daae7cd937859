#include "app/teach/gallery.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/teach/library.h"
#include "app/teach/sheet.h"
#include "app/ui/widgets.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr float narrowest_card = 180, card_gap = 12, aspect = 1.6F;

// Lays cards out in rows, and orders the pictures of those in sight.
class Cards {
 public:
  explicit Cards(ThumbnailOrders& orders) : orders_(orders) {
    // The scroll bar comes a frame late, and the cards should not change size then.
    const float room = ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize;
    columns_ = std::max(int(room / px(narrowest_card + card_gap)), 1);
    picture_.x = std::floor(room / float(columns_)) - px(card_gap);
    picture_.y = std::round(picture_.x / aspect);
    const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
    orders.size = {std::max(int(picture_.x * density.x), 1), std::max(int(picture_.y * density.y), 1)};
  }

  void begin_group(const std::string& name) {
    if (std::exchange(group_, name) == name) return;
    heading(name.c_str());
    count_ = 0;
  }

  // Returns whether it was clicked.
  bool draw(const Scene& scene, const std::string& title, const std::string& description) {
    if (count_++ % columns_ != 0) ImGui::SameLine(0, px(card_gap));
    ImGui::PushID(&scene);
    const bool is_clicked = ImGui::InvisibleButton("card", {picture_.x, picture_.y + px(26)});
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return false;

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to(from.x + picture_.x, from.y + picture_.y);
    const auto ready = orders_.ready.find(&scene);
    if (ready != orders_.ready.end()) {
      draw.AddImageRounded(ImTextureID(ready->second.texture), from, to, {0, 0}, {1, 1}, IM_COL32_WHITE, px(6));
    } else {
      draw.AddRectFilled(from, to, look().card, px(6));
    }
    if (ready == orders_.ready.end() || ready->second.size != orders_.size) orders_.wanted.push_back(&scene);
    const bool is_lit = ImGui::IsItemHovered();
    draw.AddRect(from, to, is_lit ? look().accent : look().line, px(6), px(is_lit ? 2 : 1));
    ImGui::RenderTextEllipsis(&draw, {from.x, to.y + px(4)}, ImGui::GetItemRectMax(), to.x, title.c_str(), nullptr,
                              nullptr);
    if (!description.empty()) tooltip(description);
    if (is_clicked) ImGui::CloseCurrentPopup();
    return is_clicked;
  }

 private:
  ThumbnailOrders& orders_;
  ImVec2 picture_;
  int columns_, count_ = 0;
  std::string group_;
};

}  // namespace

const Scene* draw_gallery(Teaching& teaching) {
  teaching.thumbnails.wanted.clear();
  if (!begin_sheet(gallery_title, {px(1600), px(1200)}, gallery_keys)) return nullptr;
  Cards cards(teaching.thumbnails);
  cards.begin_group("LESSONS");
  for (const auto& [name, lesson] : built_in_lessons()) {
    if (cards.draw(lesson->steps[lesson->cover].scene, lesson->title, lesson->summary))
      teaching.lesson_to_start = lesson;
  }
  const Scene* chosen = nullptr;
  for (const GalleryScene& entry : gallery_scenes()) {
    cards.begin_group(entry.group);
    if (cards.draw(entry.scene, entry.title, entry.description)) chosen = &entry.scene;
  }
  cards.begin_group("PRESETS");
  for (const Preset& preset : presets()) {
    if (cards.draw(preset.scene, std::string(preset.title), "")) chosen = &preset.scene;
  }
  end_sheet();
  return chosen;
}

}  // namespace fieldscope
