// The descriptor of a cloud's layer.
#pragma once

#include "core/base/text.h"
#include "core/cloud/cloud_renderer.h"
#include "core/cloud/cloud_text.h"
#include "core/layers/fractal.h"

namespace fieldscope {

// In the order of the enumerators.
inline std::vector<std::string_view> names_of(CloudKind /*unused*/) { return {"escaping", "attractor", "diagram"}; }
inline std::vector<std::string_view> names_of(CloudSampling /*unused*/) { return {"auto", "uniform", "importance"}; }

template <>
struct LayerKind<CloudLayer> {
  static constexpr std::string_view name = "cloud";

  static CloudLayer fresh(const Scene& /*below*/) { return {}; }

  static void keys(auto& field, CloudLayer& layer) {
    auto& [cloud, formula, start, turns, until, bailout, points, iterations, green, blue, settle, spread, sampling,
           palette, gradient, inverted, exposure, contrast, white] = layer;
    constexpr Limits steps{1, CloudLayer::max_iterations, logarithmic_slider(10, 1e6)};
    const auto after_start = [&layer](Dialect dialect) {
      return [&layer, dialect](const std::string& text) { return checked_formula(text, dialect, layer.start); };
    };
    field("cloud", cloud);
    field("start", start,
          [](const std::string& text) { return trimmed(text).empty() ? "" : checked_formula(text, Dialect::start); });
    field("formula", formula, after_start(Dialect::map));
    field("turns", turns, Rare(), after_start(Dialect::map));
    field("until", until, Rare(), after_start(Dialect::condition));
    field("bailout", bailout, Limits{FractalLayer::min_bailout, FractalLayer::max_bailout, logarithmic_slider(2, 1e6)});
    field("points", points, Limits{1, CloudLayer::max_points, logarithmic_slider(1e3, 1e11)});
    field("iterations", iterations, steps);
    field("green", green, steps);
    field("blue", blue, steps);
    field("settle", settle, Limits{0, CloudLayer::max_iterations, logarithmic_slider(10, 1e6)});
    field("spread", spread, Limits{0, 1e6, logarithmic_slider(1e-4, 10)});
    field("sampling", sampling, Rare());
    field("palette", palette, palette_name);
    field("gradient", gradient, Rare());
    field("inverted", inverted);
    field("exposure", exposure, Limits{-CloudLayer::max_exposure, CloudLayer::max_exposure, linear_slider(-4, 4)});
    field("contrast", contrast, Limits{CloudLayer::min_contrast, CloudLayer::max_contrast, logarithmic_slider(0.3, 3)});
    field("white", white);
  }

  static std::vector<LayerFormula> formulas(const CloudLayer& layer) {
    const std::string_view start = naming_start(layer);
    std::vector<LayerFormula> all{{layer.formula, Dialect::map, start}};
    for (const std::string& turn : layer.turns) all.push_back({turn, Dialect::map, start});
    if (!layer.until.empty()) all.push_back({layer.until, Dialect::condition, start});
    if (!layer.start.empty()) all.push_back({layer.start, Dialect::start});
    // An attractor's c is a slider, as that letter is in a field.
    if (layer.cloud == CloudKind::attractor && mentions_c(layer)) all.push_back({"c", Dialect::field});
    return all;
  }

  static bool samples_image(const CloudLayer& /*layer*/) { return false; }

  static std::unique_ptr<LayerRenderer> renderer(Backend& backend) { return make_cloud_renderer(backend); }

  static std::optional<ColourBar> colour_bar(const CloudLayer& /*layer*/, const Scene& /*scene*/,
                                             const LayerStatus& /*status*/) {
    return std::nullopt;
  }

  static void pin(CloudLayer& layer, const LayerStatus& found) {
    if (!layer.white) layer.white = found.white;
  }

  static LayerFootprint footprint(const CloudLayer& layer, const RenderOptions& /*options*/) {
    return {.bytes_a_pixel = (sizeof(u64) + sizeof(u32)) * (layer.has_three_limits() ? 3 : 1)};
  }
};

}  // namespace fieldscope
