// Draws short lines of text, rendering each glyph once.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/overlay/glyphs.h"
#include "core/overlay/sprite.h"

namespace fieldscope {

struct PlacedLabel {
  Box box;
  std::string text;
};

class Font {
 public:
  explicit Font(float display_scale);

  // With room for the rim.
  Size measure(std::string_view text);
  // (x, y) is the top left corner of what measure gives. The rim keeps text legible over any picture.
  void draw(Sprite& sprite, int x, int y, std::string_view text, Rgba ink, Rgba rim = {});

  float em() const { return em_; }
  float rim() const { return rim_; }
  // Below the top of what measure gives.
  int baseline() const { return margin_ + ascent_; }

 private:
  struct Glyph {
    GlyphMask body, rim;
  };

  std::vector<const Glyph*> glyphs_of(std::string_view text);

  Glyphs source_;
  float em_, rim_;
  int margin_, ascent_, descent_;
  std::map<char32_t, Glyph> glyphs_;
};

}  // namespace fieldscope
