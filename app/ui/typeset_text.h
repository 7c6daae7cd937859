// Draws typeset mathematics and captions, at the size of the current font.
#pragma once

#include <string>
#include <string_view>

#include "app/ui/look.h"
#include "core/typeset/typeset.h"

namespace fieldscope {

// Lays text out once for each width and size.
class TypesetText {
 public:
  using LayOut = std::function<Typeset(const TypeSettings&)>;

  // An item that may fill the rest of the row. `lay_out` must depend on nothing but `key` and its settings.
  void draw(std::string_view key, ImU32 colour, const LayOut& lay_out);
  // With the marks of core/typeset/prose.h.
  void draw_prose(std::string_view text, ImU32 colour);

 private:
  std::string key_;
  float width_ = 0, size_ = 0;
  ImFont* font_ = nullptr;
  Typeset typeset_;
};

// Prose on one line, cut off at `to`. It is laid out at each call.
void draw_cut_prose(ImVec2 from, ImVec2 to, std::string_view text, ImU32 colour);

// A parameter's name as a formula's reading shows it, where a line of text with this corner would be.
void draw_name(ImVec2 corner, std::string_view name, ImU32 colour);
float typeset_width(std::string_view name);
// The same as an item.
void name_item(std::string_view name, ImU32 colour);

}  // namespace fieldscope
