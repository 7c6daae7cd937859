// What a scene leaves automatic is found from a small picture and pinned, so that tiles and frames agree on it.
#pragma once

#include <vector>

#include "core/export/progress.h"

namespace fieldscope {

// Each layer's iteration limit, colour fit and range, at the index of its id.
using AutomaticSettings = std::vector<LayerStatus>;

// A small size with the shape of `size`.
Size survey_size_for(Size size);

// Finds them for a picture of this size. Colours depend on all that is in view, so with `window` only the largest
// middle part of that shape counts.
AutomaticSettings survey(Renderer& renderer, Scene scene, Size size, RenderOptions options, const Progress& progress,
                         std::optional<Size> window = {});

// Fixes each fractal's fit at what it is in this picture, so that a count keeps its colour when the view moves.
void lock_colours(Backend& backend, Scene& scene, Size size, const RenderOptions& options, const Progress& progress);

// What the scene sets itself stays.
Scene pinned(Scene scene, const AutomaticSettings& settings);

}  // namespace fieldscope
