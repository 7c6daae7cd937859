// Owns Dear ImGui's context, and ties it to the window.
#pragma once

#include <optional>

#include "app/ui/look.h"
#include "app/ui/typing.h"
#include "core/base/stopwatch.h"
#include "gl/window.h"

namespace fieldscope {

class Gui {
 public:
  // Without a scale, follows the screen that the window is on.
  Gui(Window& window, std::optional<float> scale);
  Gui(const Gui&) = delete;
  ~Gui();

  void begin_frame(Theme theme, bool presenting);
  void end_frame();
  // May be called more than once for a frame.
  void draw();

  // Pixels to a designed unit of length.
  float pixel_scale() const;
  // Quick presses and releases are handed out over several frames.
  bool has_queued_input() const;
  bool is_over_a_control() const;

 private:
  Window* window_;
  std::optional<float> scale_;
  Look look_{};
  std::optional<Typing> typing_;
  Size size_;  // These two as GLFW's back end last saw them.
  ImGuiMouseCursor cursor_ = ImGuiMouseCursor_None;
  Stopwatch since_frame_;
};

}  // namespace fieldscope
