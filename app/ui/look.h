// The interface's fonts, colours and measures.
#pragma once

#include <imgui.h>

#include <memory>

#include "core/scene/scene.h"

namespace fieldscope {

class Glyphs;

struct Look {
  static constexpr float text_size = 15, small_size = 13, formula_size = 16, title_size = 22;

  ImFont* medium = nullptr;
  ImFont* mono = nullptr;
  std::shared_ptr<Glyphs> glyphs;  // For the characters that those fonts lack.
  float scale = 0;
  Theme theme = Theme::dark;
  ImU32 panel, card, well, line, hover, text, dim, accent, on_accent, error, warning;

  // Loads the fonts into the current context, and makes this what look() returns.
  void install();
  // Call between frames.
  void apply(Theme new_theme, float new_scale);
};

const Look& look();

// A length that was designed at a scale of 1.
float px(float length);

class ScopedFont {
 public:
  // Null keeps the face.
  ScopedFont(ImFont* font, float size) { ImGui::PushFont(font, size); }
  ScopedFont(const ScopedFont&) = delete;
  ~ScopedFont() { ImGui::PopFont(); }
};

}  // namespace fieldscope
