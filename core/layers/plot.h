// The descriptor of a relation's layer.
#pragma once

#include "core/layers/layer_kind.h"
#include "core/plot/plot_renderer.h"
#include "core/scene/presets.h"

namespace fieldscope {

template <>
struct LayerKind<PlotLayer> {
  static constexpr std::string_view name = "plot";
  static constexpr bool follows_logarithmic_axes = true;

  static PlotLayer fresh(const Scene& below) { return {.colour = new_plot_colour(below)}; }

  static void keys(auto& field, PlotLayer& layer) {
    auto& [formula, colour, line_width, line_style] = layer;
    field("formula", formula, formula_in<Dialect::relation>);
    field("colour", colour);
    field("line_width", line_width, Limits{PlotLayer::min_line_width, PlotLayer::max_line_width, linear_slider(1, 8)});
    field("line_style", line_style, Rare());
  }

  static std::vector<LayerFormula> formulas(const PlotLayer& layer) { return {{layer.formula, Dialect::relation}}; }

  static bool samples_image(const PlotLayer& /*layer*/) { return false; }

  static std::unique_ptr<LayerRenderer> renderer(Backend& backend) { return make_plot_renderer(backend); }

  static std::optional<ColourBar> colour_bar(const PlotLayer& /*layer*/, const Scene& /*scene*/,
                                             const LayerStatus& /*status*/) {
    return std::nullopt;
  }

  static void pin(PlotLayer& /*layer*/, const LayerStatus& /*found*/) {}

  static LayerFootprint footprint(const PlotLayer& layer, const RenderOptions& /*options*/) {
    return {.widest_line = layer.line_width};
  }
};

}  // namespace fieldscope
