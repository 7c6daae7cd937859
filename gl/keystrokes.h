// What was typed, with what a layout hides: which key it was, and whether a dead key came before it.
#pragma once

#include <deque>

namespace fieldscope {

struct Keystroke {
  char32_t character = 0;
  char us_character = 0;     // What the key types, unshifted, on a US keyboard; or 0.
  bool is_composed = false;  // It took more than one key, as â does and a key for ² does not.
};

// Turns GLFW's key and character events into one Keystroke for each character event.
class Keystrokes {
 public:
  // X11 and Wayland drop both keys when a dead ^ is followed by one that has no circumflex form, as in e^x. After this
  // call such a pair types caret_pairs plus the second key's character. Call it before GLFW starts.
  static void keep_keys_after_dead_caret();
  static constexpr char32_t caret_pairs = 0xE000;  // The start of Unicode's private area.

  void note_key(int key, int action, int modifiers);
  void note_character(char32_t character);
  // The oldest that has not been taken.
  Keystroke take();

 private:
  std::deque<Keystroke> typed_;
  char last_key_ = 0;
  int keys_since_character_ = 0;
};

}  // namespace fieldscope
