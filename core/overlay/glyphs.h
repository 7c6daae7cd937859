// Draws single characters with FreeType: from the program's own fonts, or else from any of the system's.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/math/portable.h"
#include "core/scene/view.h"
#include "core/typeset/typeset.h"

struct FT_FaceRec_;  // NOLINT(readability-identifier-naming): FreeType's.

namespace fieldscope {

struct GlyphMask {
  Box box;  // From the pen, with y downward.
  std::vector<u8> coverage;
  int advance = 0;
};

class Glyphs {
 public:
  Glyphs();
  ~Glyphs();

  // Nothing if no font has the character. With a `rim`, draws a line of that half width round its outline instead.
  std::optional<GlyphMask> draw(char32_t character, float em_pixels, float rim = 0);
  // Null if no font has the character. It lasts as long as this object.
  FT_FaceRec_* face_with(char32_t character, FontStyle style);

 private:
  struct Faces;
  std::unique_ptr<Faces> faces_;
};

}  // namespace fieldscope
