// Every kind of layer, and what any layer can be asked. layer_kind.h says what each answer means.
#pragma once

#include "core/layers/cloud.h"
#include "core/layers/curve.h"
#include "core/layers/field.h"
#include "core/layers/fractal.h"
#include "core/layers/image.h"
#include "core/layers/plot.h"

namespace fieldscope {

template <class Content>
  requires requires { LayerKind<Content>::name; }
void describe(auto& field, Content& content) {
  LayerKind<Content>::keys(field, content);
}

// In the order of LayerContent's alternatives.
std::vector<std::string_view> layer_kind_names();
Layer fresh_layer(size_t kind, const Scene& below);
// A plot, a curve or a flow, as the text decides, with the look of `plot`.
LayerContent line_layer_for(const std::string& formula, const PlotLayer& plot);

std::vector<LayerFormula> formulas_of(const Layer& layer);
// The main one. Empty for a layer that is still to be typed.
std::string_view formula_of(const Layer& layer);
bool samples_image(const Layer& layer);
// Null for a kind that has no lines.
LineStyle* line_style_of(Layer& layer);
// Whether it can be drawn on these axes.
bool follows_axes(const Layer& layer, const Figure& figure);

std::unique_ptr<LayerRenderer> make_layer_renderer(const Layer& layer, Backend& backend);
std::optional<ColourBar> colour_bar_of(const Layer& layer, const Scene& scene, const LayerStatus& status);
void pin(Layer& layer, const LayerStatus& found);
LayerFootprint footprint_of(const Layer& layer, const RenderOptions& options);

}  // namespace fieldscope
