// What a scene's layers ask of its overlay: entries in the legend, and a margin for their colour bar.
#pragma once

#include "core/overlay/overlay_layout.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

// The visible layers that have a legend text; if none has, those that are drawn in one colour, by their formulas.
std::vector<LegendEntry> legend_of(const Scene& scene);

// The bar of the scene's backdrop, whose status this is, if the scene shows it.
std::optional<ColourBar> shown_colour_bar(const Layer& backdrop, const Scene& scene, const LayerStatus& status);

FigureArea area_of(const Scene& scene, Size size, float display_scale);

Dressing dressing_of(const Scene& scene, Size size, float display_scale);

}  // namespace fieldscope
