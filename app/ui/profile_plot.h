// The strip under the picture that plots the profile.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/look.h"

namespace fieldscope {

// 0 while the profile is off.
float profile_plot_height(const Scene& scene);

void draw_profile_plot(const AnalysisStatus& status, ImVec2 corner, ImVec2 size);

}  // namespace fieldscope
