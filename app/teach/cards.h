// Cards that show a scene's thumbnail over its title.
#pragma once

#include <imgui.h>

#include <string>

#include "app/common/teaching.h"

namespace fieldscope {

inline constexpr float usual_card_aspect = 1.6F;

struct Card {
  const Scene* scene;  // One that lasts; see ThumbnailOrders::keep. Null if there is none to show.
  std::string title;
  std::string detail;  // Dim, at the end of the title's line.
  std::string words;   // In place of a picture, if there is no scene.
  bool is_selected = false;
  bool has_marks = false;  // Its title is typeset as a caption is.
};

// Nothing until it is drawn, and 0 if it cannot be. A frame's pictures all have the largest size that it asks for.
std::optional<unsigned> thumbnail_of(ThumbnailOrders& orders, const Scene* scene, ImVec2 size);

// An item with a picture of this size, which is ordered while it is in sight. Returns whether it was clicked.
bool draw_card(ThumbnailOrders& orders, const Card& card, ImVec2 size);

// Lays cards out in rows that fill a sheet.
class Cards {
 public:
  // `aspect` is a picture's width over its height.
  Cards(ThumbnailOrders& orders, float aspect);

  int columns() const { return columns_; }

  // Starts a row under a heading, unless that is the current group's.
  void begin_group(const std::string& name);
  // Returns whether it was clicked, which closes the sheet.
  bool draw(const Scene& scene, const std::string& title, const std::string& description,
            const std::string& detail = {});
  // One that has words in place of a picture, and cannot be chosen.
  void draw_blank(const std::string& title, const std::string& words, const std::string& description);

 private:
  bool place(const Card& card, const std::string& description);

  ThumbnailOrders& orders_;
  ImVec2 picture_;
  int columns_, count_ = 0;
  std::string group_;
};

}  // namespace fieldscope
