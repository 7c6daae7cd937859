// Cards that show a scene's thumbnail over its title.
#pragma once

#include <imgui.h>

#include <string>

#include "app/common/teaching.h"

namespace fieldscope {

struct PictureCard {
  const Scene* scene;  // One that lasts; see ThumbnailOrders::keep. Null if there is none to show.
  std::string title;
  std::string detail;  // Dim, at the end of the title's line.
  bool is_selected = false;
};

// An item `width` wide, whose picture is ordered while it is in sight. Returns whether it was clicked.
bool draw_card(ThumbnailOrders& orders, const PictureCard& card, float width);

float card_picture_height(float width);

// Lays cards out in rows that fill the window.
class CardRows {
 public:
  explicit CardRows(ThumbnailOrders& orders);

  // Starts a row under a heading, unless that is the current group's.
  void begin_group(const std::string& name);
  bool draw(const PictureCard& card);

 private:
  ThumbnailOrders& orders_;
  float width_;
  int columns_, count_ = 0;
  std::string group_;
};

}  // namespace fieldscope
