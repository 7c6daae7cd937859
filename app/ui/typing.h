// Brings what is typed or pasted to Dear ImGui as it was meant, on any keyboard layout and at any speed.
#pragma once

#include <string>

#include "gl/keystrokes.h"

struct ImGuiContext;

namespace fieldscope {

// What has the keyboard.
enum class TypingTarget { shortcuts, formula, other_text };

// A letter of another script is a shortcut by its place on the keyboard, and in a formula a dead ^ is a power.
std::u32string meant_by(Keystroke keystroke, TypingTarget target);

class Typing {
 public:
  // For the current context, once its back end is set up.
  explicit Typing(Keystrokes& keystrokes);
  Typing(const Typing&) = delete;

  // Calls ImGui::NewFrame. What follows a shortcut or a click waits until any text box that this opens has the keys.
  void start_frame();

 private:
  Keystrokes* keystrokes_;
  bool follows_command_ = false;
  const char* (*read_clipboard_)(ImGuiContext*);
  std::string pasted_;
};

}  // namespace fieldscope
