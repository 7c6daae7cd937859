// The sheet of lessons and scenes to choose from.
#pragma once

#include "app/common/teaching.h"

namespace fieldscope {

inline constexpr const char* gallery_title = "Gallery";
inline constexpr const char* gallery_keys = "lL";

// Every frame, outside any window. ImGui::OpenPopup(gallery_title) shows it. Returns the scene that is chosen, if any;
// a chosen lesson goes to `teaching`.
const Scene* draw_gallery(Teaching& teaching);

}  // namespace fieldscope
