// The descriptor of a function's layer.
#pragma once

#include "core/field/field_renderer.h"
#include "core/formula/shared_formula.h"
#include "core/layers/layer_kind.h"

namespace fieldscope {

template <>
struct LayerKind<FieldLayer> {
  static constexpr std::string_view name = "field";
  static constexpr bool follows_logarithmic_axes = true;

  static FieldLayer fresh(const Scene& /*below*/) { return {}; }

  static void keys(auto& field, FieldLayer& layer) {
    auto& [formula, palette, range, contours] = layer;
    field("formula", formula, formula_in<Dialect::field>);
    field("palette", palette, palette_name);
    field("range", range);
    field("contours", contours);
  }

  static std::vector<LayerFormula> formulas(const FieldLayer& layer) { return {{layer.formula, Dialect::field}}; }

  static bool samples_image(const FieldLayer& layer) {
    if (layer.formula.empty()) return false;
    const std::shared_ptr<const Formula> formula = shared_formula(layer.formula, Dialect::field);
    return formula->graph.uses(formula->root, Op::image);
  }

  static std::unique_ptr<LayerRenderer> renderer(Backend& backend) { return make_field_renderer(backend); }

  static std::optional<ColourBar> colour_bar(const FieldLayer& layer, const Scene& /*scene*/,
                                             const LayerStatus& status) {
    if (status.is_domain_coloured) return ColourBar{.palette = layer.palette, .is_complex = true};
    if (!status.range) return std::nullopt;
    return ColourBar{layer.palette, *status.range};
  }

  static void pin(FieldLayer& layer, const LayerStatus& found) {
    if (!layer.range) layer.range = found.range;
  }

  static LayerFootprint footprint(const FieldLayer& /*layer*/, const RenderOptions& /*options*/) { return {}; }
};

}  // namespace fieldscope
