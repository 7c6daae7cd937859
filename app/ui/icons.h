// Square buttons whose symbols are drawn as strokes, so that they are crisp at any scale.
#pragma once

#include <imgui.h>

namespace fieldscope {

enum class Icon { pencil, shown, hidden, up, down, remove, play, pause, add, options, folder, sidebar, grip, warning };

void draw_icon(Icon icon, ImVec2 middle, ImU32 colour);

// As wide as a row is high.
bool icon_button(Icon icon, const char* help, bool enabled = true);

}  // namespace fieldscope
