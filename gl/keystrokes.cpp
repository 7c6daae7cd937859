#include "gl/keystrokes.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cctype>
#include <format>
#include <string_view>

#include "core/base/platform.h"

namespace fieldscope {

void Keystrokes::keep_keys_after_dead_caret() {
  constexpr std::string_view have_forms = "0123456789+-=()^.ACEGHIJOSUWYZaceghijosuwyz";
  std::string rules;
  for (char key = '!'; key <= '~'; ++key) {
    if (have_forms.find(key) != std::string_view::npos) continue;
    rules += std::format("<dead_circumflex> <U{:04X}> : U{:04X}\n", int(key), caret_pairs + key);
  }
  add_compose_rules(rules);
}

void Keystrokes::note_key(int key, int action, int modifiers) {
  if (action == GLFW_RELEASE || (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER)) return;
  // GLFW numbers the keys that type by their US characters.
  const bool is_us_key = key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT;
  const bool may_type = is_us_key || (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_ADD);
  last_key_ = is_us_key ? static_cast<char>(std::tolower(key)) : '\0';
  if ((modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) != 0) {
    keys_since_character_ = 0;
  } else if (may_type) {
    ++keys_since_character_;
  }
}

void Keystrokes::note_character(char32_t character) {
  typed_.push_back({character, last_key_, keys_since_character_ > 1});
  keys_since_character_ = 0;
}

Keystroke Keystrokes::take() {
  if (typed_.empty()) return {};
  const Keystroke oldest = typed_.front();
  typed_.pop_front();
  return oldest;
}

}  // namespace fieldscope
