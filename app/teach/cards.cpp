#include "app/teach/cards.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/ui/internals.h"
#include "app/ui/typeset_text.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

constexpr float narrowest_card = 180, card_gap = 12, title_height = 26;

Size in_pixels(ImVec2 size) {
  const glm::dvec2 pixels = from_gui(size) * pixel_density();
  return {std::max(int(pixels.x), 1), std::max(int(pixels.y), 1)};
}

}  // namespace

std::optional<unsigned> thumbnail_of(ThumbnailOrders& orders, const Scene* scene, ImVec2 size) {
  const Size wanted = in_pixels(size);
  const auto ready = orders.ready.find(scene);
  const bool is_ready = ready != orders.ready.end();
  if (!is_ready || ready->second.size.width < wanted.width) {
    if (orders.wanted.empty() || orders.size.width < wanted.width) orders.size = wanted;
    orders.wanted.push_back(scene);
  }
  return is_ready ? std::optional(ready->second.texture) : std::nullopt;
}

bool draw_card(ThumbnailOrders& orders, const Card& card, ImVec2 size) {
  const bool is_clicked = ImGui::InvisibleButton("card", {size.x, size.y + px(title_height)});
  if (!ImGui::IsItemVisible()) return false;

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImVec2 from = ImGui::GetItemRectMin(), to(from.x + size.x, from.y + size.y);
  const std::optional<unsigned> texture = card.scene != nullptr ? thumbnail_of(orders, card.scene, size) : 0;
  if (texture > 0U) {
    draw.AddImageRounded(ImTextureID(*texture), from, to, {0, 0}, {1, 1}, IM_COL32_WHITE, px(6));
  } else {
    draw.AddRectFilled(from, to, ImGui::GetColorU32(look().line, 0.5F), px(6));
    const char* words = card.scene == nullptr ? card.words.c_str() : texture ? "It cannot be drawn" : "";
    const ImVec4 inside(from.x + px(10), from.y + px(10), to.x - px(10), to.y - px(10));
    draw.AddText(nullptr, 0, {inside.x, inside.y}, look().dim, words, nullptr, inside.z - inside.x, &inside);
  }
  const bool is_lit = (card.scene != nullptr && ImGui::IsItemHovered()) || card.is_selected;
  draw.AddRect(from, to, is_lit ? look().accent : look().line, px(6), ImDrawFlags_None, px(is_lit ? 2 : 1));
  const float top = to.y + px(4), detail_left = to.x - ImGui::CalcTextSize(card.detail.c_str()).x;
  draw.AddText({detail_left, top}, look().dim, card.detail.c_str());
  const ImVec2 end(detail_left - (card.detail.empty() ? 0 : px(8)), to.y + px(title_height));
  const ImU32 colour = card.is_selected ? look().accent : look().text;
  if (card.has_marks) {
    draw_cut_prose({from.x, top}, end, card.title, colour);
  } else {
    draw_cut_text({from.x, top}, end, card.title, colour);
  }
  return is_clicked;
}

Cards::Cards(ThumbnailOrders& orders, float aspect) : orders_(orders) {
  // The scroll bar comes a frame late, and the cards should not change size then.
  const float room = ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize;
  columns_ = std::max(int(room / px(narrowest_card + card_gap)), 1);
  picture_.x = std::max(std::floor(room / float(columns_)) - px(card_gap), 1.0F);
  picture_.y = std::round(picture_.x / aspect);
  if (orders.wanted.empty()) orders.size = in_pixels(picture_);
}

void Cards::begin_group(const std::string& name) {
  if (std::exchange(group_, name) == name) return;
  heading(name.c_str());
  count_ = 0;
}

bool Cards::place(const Card& card, const std::string& description) {
  if (count_ % columns_ != 0) ImGui::SameLine(0, px(card_gap));
  ImGui::PushID(group_.c_str());
  ImGui::PushID(count_++);
  const bool is_clicked = draw_card(orders_, card, picture_);
  ImGui::PopID();
  ImGui::PopID();
  if (!description.empty()) tooltip(description);
  return is_clicked;
}

bool Cards::draw(const Scene& scene, const std::string& title, const std::string& description,
                 const std::string& detail) {
  const bool is_clicked = place({&scene, title, detail}, description);
  if (is_clicked) ImGui::CloseCurrentPopup();
  return is_clicked;
}

void Cards::draw_blank(const std::string& title, const std::string& words, const std::string& description) {
  place({.scene = nullptr, .title = title, .words = words}, description);
}

}  // namespace fieldscope
