// The sheet that lists every key.
#pragma once

namespace fieldscope {

inline constexpr const char* shortcuts_title = "Keys";
inline constexpr const char* shortcuts_keys = "?";

// Every frame, outside any window. ImGui::OpenPopup(shortcuts_title) shows it.
void draw_shortcuts();

}  // namespace fieldscope
