// Square buttons whose symbols are drawn as strokes, so that they are crisp at any scale.
#pragma once

namespace fieldscope {

enum class Icon { shown, hidden, up, down, remove, play, pause, range, screen, help };

// As wide as a row is high.
bool icon_button(Icon icon, const char* help, bool enabled = true);

}  // namespace fieldscope
