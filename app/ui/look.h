// The interface's fonts, colours and measures.
#pragma once

#include <imgui.h>

#include <memory>

#include "core/scene/scene.h"

namespace fieldscope {

class Glyphs;

struct Look {
  static constexpr float text_size = 15, small_size = 13, formula_size = 16, title_size = 22;
  static constexpr float ems_a_line = 1.12F;  // Ubuntu's.

  ImFont* medium = nullptr;
  ImFont* mono = nullptr;
  ImFont *italic = nullptr, *bold = nullptr, *bold_italic = nullptr;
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

inline glm::dvec2 from_gui(ImVec2 vector) { return {vector.x, vector.y}; }
inline ImVec2 to_gui(glm::dvec2 vector) { return {static_cast<float>(vector.x), static_cast<float>(vector.y)}; }
// Pixels to one of the window's units.
inline glm::dvec2 pixel_density() { return from_gui(ImGui::GetIO().DisplayFramebufferScale); }
// In this frame, in pixels.
inline glm::dvec2 pointer_move() { return from_gui(ImGui::GetIO().MouseDelta) * pixel_density(); }
inline bool has_pointer_moved() { return pointer_move() != glm::dvec2(); }

class ScopedFont {
 public:
  // Null keeps the face.
  ScopedFont(ImFont* font, float size) { ImGui::PushFont(font, size); }
  ScopedFont(const ScopedFont&) = delete;
  ~ScopedFont() { ImGui::PopFont(); }
};

}  // namespace fieldscope
