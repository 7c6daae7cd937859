// Draws short lines of text with FreeType, rendering each glyph once.
#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "core/overlay/sprite.h"

// NOLINTBEGIN(readability-identifier-naming): FreeType's names.
struct FT_LibraryRec_;
struct FT_FaceRec_;
struct FT_StrokerRec_;
// NOLINTEND(readability-identifier-naming)

namespace fieldscope {

class Font {
 public:
  explicit Font(float display_scale);

  // With room for the rim.
  Size measure(std::string_view text);
  // (x, y) is the top left corner of what measure gives. The rim keeps text legible over any picture.
  void draw(Sprite& sprite, int x, int y, std::string_view text, Rgba ink, Rgba rim = {});

 private:
  struct Mask {
    Box box;  // From the pen, with y downward.
    std::vector<u8> coverage;
  };

  struct Glyph {
    Mask body, rim;
    int advance;
  };

  std::vector<const Glyph*> glyphs_of(std::string_view text);
  Mask render(char32_t character, bool stroked);

  std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
  std::unique_ptr<FT_FaceRec_, int (*)(FT_FaceRec_*)> face_;
  std::unique_ptr<FT_StrokerRec_, void (*)(FT_StrokerRec_*)> stroker_;
  int margin_, ascent_, descent_;
  std::map<char32_t, Glyph> glyphs_;
};

}  // namespace fieldscope
