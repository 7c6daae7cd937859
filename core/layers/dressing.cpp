#include "core/layers/dressing.h"

#include <algorithm>

#include "core/formula/geometry.h"
#include "core/formula/shared_formula.h"
#include "core/layers/kinds.h"
#include "core/scene/layers.h"
#include "core/typeset/reading.h"

namespace fieldscope {
namespace {

// Without a colour, for a kind of layer that has none.
template <class Content>
LegendEntry sample_of(const Content& content) {
  LegendEntry entry;
  if constexpr (requires { content.colour; }) entry.colour = content.colour;
  if constexpr (requires { content.line_width; }) entry.line_width = content.line_width;
  if constexpr (requires { content.line_style; }) entry.line_style = content.line_style;
  return entry;
}

bool is_region(const Layer& layer) {
  if (layer.as<PlotLayer>() == nullptr) return false;
  const std::shared_ptr<const Formula> formula = shared_formula(std::string(formula_of(layer)), Dialect::relation);
  return !formula->graph.uses(formula->root, Op::equal);
}

bool is_only_points(const Layer& layer) {
  const auto* curve = layer.as<CurveLayer>();
  if (curve == nullptr) return false;
  const auto geometry = shared_formula(curve->formula, Dialect::curve)->geometry;
  return std::ranges::all_of(geometry->shapes, [](const TypedShape& shape) { return shape.kind == ShapeKind::point; });
}

const Layer* drawn_backdrop(const Scene& scene) {
  const Layer* layer = backdrop(scene);
  return layer != nullptr && follows_axes(*layer, scene.figure) ? layer : nullptr;
}

}  // namespace

std::vector<LegendEntry> legend_of(const Scene& scene) {
  std::vector<LegendEntry> entries;
  if (!scene.figure.legend) return entries;
  const bool has_texts =
      std::ranges::any_of(scene.layers, [](const Layer& layer) { return layer.visible && !layer.legend.empty(); });
  for (const Layer& layer : scene.layers) {
    const LayerFormula formula = formulas_of(layer).front();
    if (!layer.visible || layer.mask || formula.text.empty() || !follows_axes(layer, scene.figure)) continue;
    LegendEntry entry = std::visit([](const auto& content) { return sample_of(content); }, layer.content);
    if (has_texts ? layer.legend.empty() : !entry.colour) continue;
    try {
      if (!has_texts && shared_formula(std::string(formula.text), formula.dialect)->only_defines) continue;
      entry.is_region = is_region(layer);
      if (is_only_points(layer)) entry.line_width = 0;
      entry.caption = layer.legend;
      if (!has_texts) entry.formulas = reading_in_latex(formula.text, formula.dialect, formula.start);
      // The definitions that lead up to a relation would swamp it.
      if (!has_texts && formula.dialect == Dialect::relation) entry.formulas = {entry.formulas.back()};
      if (formula.dialect == Dialect::flow)  // So would a flow's starting points.
        std::erase_if(entry.formulas,
                      [](const std::string& line) { return line.starts_with('(') || line.starts_with("\\left("); });
    } catch (const FormulaError&) {
      continue;  // It lies under an opaque layer, or else its renderer would have refused it.
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::optional<ColourBar> shown_colour_bar(const Layer& backdrop, const Scene& scene, const LayerStatus& status) {
  const ColourBarPlace place = scene.figure.colour_bar;
  // Without axes, domain colouring is a picture and not a chart.
  const bool is_bare = place == ColourBarPlace::automatic && status.is_domain_coloured && !scene.axes;
  // A blended layer's colours are no longer those of its palette.
  if (place == ColourBarPlace::none || is_bare || is_blended(backdrop, scene)) return std::nullopt;
  return colour_bar_of(backdrop, scene, status);
}

FigureArea area_of(const Scene& scene, Size size, float display_scale) {
  const Layer* ground = drawn_backdrop(scene);
  const bool has_bar = ground != nullptr && shown_colour_bar(*ground, scene, {.range = FieldLayer::Range{0, 1}});
  return figure_area(scene, size, display_scale, has_bar);
}

Dressing dressing_of(const Scene& scene, Size size, float display_scale) {
  return {area_of(scene, size, display_scale), legend_of(scene), drawn_backdrop(scene) != nullptr};
}

}  // namespace fieldscope
