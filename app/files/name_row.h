// A row of a list or a menu that shows a user's own text, in which Dear ImGui must not look for its "##".
#pragma once

#include <string>

#include "app/ui/look.h"

namespace fieldscope {

struct NameRow {
  std::string name;
  ImU32 colour = look().text;
  bool is_selected = false;
  float width = 0;  // The whole row if 0.
};

// Returns whether it was clicked. A popup stays open.
bool draw_name_row(int id, const NameRow& row);

}  // namespace fieldscope
