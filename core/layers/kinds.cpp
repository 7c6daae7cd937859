#include "core/layers/kinds.h"

#include <array>

#include "core/formula/geometry.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

template <class Variant>
struct AllKinds;

template <class... Content>
struct AllKinds<std::variant<Content...>> {
  static_assert((WholeLayerKind<Content> && ...));

  static constexpr std::array<std::string_view, sizeof...(Content)> names{LayerKind<Content>::name...};
  static constexpr std::array fresh{+[](const Scene& below) { return Layer{LayerKind<Content>::fresh(below)}; }...};
};

// Calls `ask` with the layer's descriptor and its content.
auto ask_kind(auto& layer, const auto& ask) {
  return std::visit([&](auto& content) { return ask(LayerKind<std::remove_cvref_t<decltype(content)>>(), content); },
                    layer.content);
}

}  // namespace

std::vector<std::string_view> layer_kind_names() {
  return {AllKinds<LayerContent>::names.begin(), AllKinds<LayerContent>::names.end()};
}

Layer fresh_layer(size_t kind, const Scene& below) { return AllKinds<LayerContent>::fresh.at(kind)(below); }

LayerContent line_layer_for(const std::string& formula, const PlotLayer& plot) {
  const std::optional<Dialect> dialect = geometry_dialect(formula);
  if (dialect == Dialect::curve) return with_line_of(plot, CurveLayer{formula});
  if (dialect == Dialect::flow) return with_line_of(plot, FlowLayer{formula});
  return with_line_of(plot, PlotLayer{formula});
}

std::vector<LayerFormula> formulas_of(const Layer& layer) {
  return ask_kind(layer, [](auto kind, auto& content) { return kind.formulas(content); });
}

std::string_view formula_of(const Layer& layer) { return formulas_of(layer).front().text; }

bool samples_image(const Layer& layer) {
  return ask_kind(layer, [](auto kind, auto& content) { return kind.samples_image(content); });
}

LineStyle* line_style_of(Layer& layer) {
  return ask_kind(layer, [](auto /*kind*/, auto& content) -> LineStyle* {
    if constexpr (requires { content.line_style; }) return &content.line_style;
    return nullptr;
  });
}

bool follows_axes(const Layer& layer, const Figure& figure) {
  return !figure.logarithmic().any() || ask_kind(layer, []<class Kind>(Kind /*kind*/, auto& /*content*/) {
    return requires { requires Kind::follows_logarithmic_axes; };
  });
}

std::unique_ptr<LayerRenderer> make_layer_renderer(const Layer& layer, Backend& backend) {
  return ask_kind(layer, [&](auto kind, auto& /*content*/) { return kind.renderer(backend); });
}

std::optional<ColourBar> colour_bar_of(const Layer& layer, const Scene& scene, const LayerStatus& status) {
  return ask_kind(layer, [&](auto kind, auto& content) { return kind.colour_bar(content, scene, status); });
}

void pin(Layer& layer, const LayerStatus& found) {
  ask_kind(layer, [&](auto kind, auto& content) { kind.pin(content, found); });
}

LayerFootprint footprint_of(const Layer& layer, const RenderOptions& options) {
  return ask_kind(layer, [&](auto kind, auto& content) { return kind.footprint(content, options); });
}

}  // namespace fieldscope
