// The side panel's controls for the image, the spectrum and the profile.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

// The body of an image layer's card.
void draw_image_settings(ImageLayer& layer, SceneImage& image, const LayerStatus& status, ExactBoxes& boxes);

void draw_analysis_panel(Scene& scene, const AnalysisStatus& status, ExactBoxes& boxes);

}  // namespace fieldscope
