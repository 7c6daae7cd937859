// The descriptors of the layers that are drawn from paths: curves and points, and slope fields and flows.
#pragma once

#include "core/curve/curve_renderer.h"
#include "core/layers/layer_kind.h"
#include "core/scene/presets.h"

namespace fieldscope {

template <class Content, Dialect dialect>
struct PathLayerKind {
  static constexpr bool follows_logarithmic_axes = true;
  static constexpr Limits line_widths{PlotLayer::min_line_width, PlotLayer::max_line_width, linear_slider(1, 8)};

  static Content fresh(const Scene& below) { return {.colour = new_plot_colour(below)}; }

  static std::vector<LayerFormula> formulas(const Content& layer) { return {{layer.formula, dialect}}; }

  static bool samples_image(const Content& /*layer*/) { return false; }

  static std::unique_ptr<LayerRenderer> renderer(Backend& backend) { return make_curve_renderer(backend); }

  static std::optional<ColourBar> colour_bar(const Content& /*layer*/, const Scene& /*scene*/,
                                             const LayerStatus& /*status*/) {
    return std::nullopt;
  }

  static void pin(Content& /*layer*/, const LayerStatus& /*found*/) {}

  // Each tile is cut from a sketch of the whole picture, so they need not overlap.
  static LayerFootprint footprint(const Content& /*layer*/, const RenderOptions& /*options*/) {
    return {.bytes_a_pixel = 16};
  }
};

template <>
struct LayerKind<CurveLayer> : PathLayerKind<CurveLayer, Dialect::curve> {
  static constexpr std::string_view name = "curve";

  static void keys(auto& field, CurveLayer& layer) {
    auto& [formula, colour, line_width, line_style] = layer;
    field("formula", formula, formula_in<Dialect::curve>);
    field("colour", colour);
    field("line_width", line_width, line_widths);
    field("line_style", line_style, Rare());
  }
};

template <>
struct LayerKind<FlowLayer> : PathLayerKind<FlowLayer, Dialect::flow> {
  static constexpr std::string_view name = "flow";

  static void keys(auto& field, FlowLayer& layer) {
    auto& [formula, colour, line_width, line_style, arrows, nullclines, equilibria, solutions, particles] = layer;
    field("formula", formula, formula_in<Dialect::flow>);
    field("colour", colour);
    field("line_width", line_width, line_widths);
    field("line_style", line_style, Rare());
    field("arrows", arrows);
    field("nullclines", nullclines);
    field("equilibria", equilibria);
    field("solutions", solutions, Limits{0, FlowLayer::max_solutions, linear_slider(0, 200)});
    field("particles", particles, Limits{0, FlowLayer::max_particles, linear_slider(0, 100'000)});
  }
};

}  // namespace fieldscope
