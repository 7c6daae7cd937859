// A titled window over everything else, for the gallery and the list of keys.
#pragma once

#include <imgui.h>

namespace fieldscope {

// Opened by ImGui::OpenPopup(title), and closed by Esc, its button, a click outside, or typing one of `keys`.
// It shrinks to fit the window, and then scrolls. If this returns true, fill it and call end_sheet.
bool begin_sheet(const char* title, ImVec2 largest, const char* keys);
void end_sheet();

}  // namespace fieldscope
