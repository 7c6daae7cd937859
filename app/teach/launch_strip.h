// A strip that shows when the latest launches ran, and for how long.
#pragma once

#include <imgui.h>

#include "app/common/teaching.h"
#include "core/render/backend.h"

namespace fieldscope {

// 0 unless the lesson's step shows it.
float launch_strip_height(const Teaching& teaching);

void draw_launch_strip(const LaunchStats& stats, const BackendInfo& backend, ImVec2 corner, ImVec2 size);

}  // namespace fieldscope
