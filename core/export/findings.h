// What a scene leaves automatic is found from a small picture and pinned, so that tiles and frames agree on it.
#pragma once

#include <vector>

#include "core/export/progress.h"

namespace fieldscope {

// Each layer's iteration limit, colour fit and range.
using Findings = std::vector<LayerStatus>;

// A small size with the shape of `size`.
Size survey_size_for(Size size);

// Finds them for a picture of this size.
Findings survey(Renderer& renderer, Scene scene, Size size, RenderOptions options, const Progress& progress);

// What the scene sets itself stays.
Scene pinned(Scene scene, const Findings& findings);

}  // namespace fieldscope
