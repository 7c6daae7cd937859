// The descriptor of an iterated map's layer.
#pragma once

#include "core/escape/escape_renderer.h"
#include "core/layers/layer_kind.h"

namespace fieldscope {

void describe(auto& field, GradientStop& stop) {
  auto& [position, colour] = stop;
  field("position", position, Limits{0, 1});
  field("colour", colour);
}

void describe(auto& field, OrbitTrap& trap) {
  auto& [shape, x, y, radius] = trap;
  field("shape", shape);
  field("x", x, Limits{.slider = linear_slider(-2, 2)});
  field("y", y, Limits{.slider = linear_slider(-2, 2)});
  field("radius", radius, Limits{.lowest = 0, .slider = logarithmic_slider(0.05, 5)});
}

void describe(auto& field, ColourFit& fit) {
  auto& [counts, texture_low, texture_high] = fit;
  field("counts", counts);
  field("texture_low", texture_low);
  field("texture_high", texture_high);
}

void describe(auto& field, FractalColouring& colouring) {
  auto& [palette, gradient, density, offset, cycle_speed, shade, stripe_density, trap, filaments, relief, light,
         interior_by_period, fit] = colouring;
  field("palette", palette, palette_name);
  field("gradient", gradient);
  field("density", density, Limits{0, 1e9, logarithmic_slider(0.1, 10)});
  field("offset", offset, Limits{-1e9, 1e9, linear_slider(0, 1)});
  field("cycle_speed", cycle_speed, Limits{-1e3, 1e3, linear_slider(-1, 1)});
  field("shade", shade);
  field("stripe_density", stripe_density, Limits{1, 1000, linear_slider(1, 16)});
  field("trap", trap);
  field("filaments", filaments);
  field("relief", relief);
  field("light", light, Limits{.slider = linear_slider(0, 360)});
  field("interior_by_period", interior_by_period);
  field("fit", fit);
}

template <>
struct LayerKind<FractalLayer> {
  static constexpr std::string_view name = "fractal";

  static FractalLayer fresh(const Scene& /*below*/) { return {}; }

  static void keys(auto& field, FractalLayer& layer) {
    auto& [plane, formula, c, start, iterations, bailout, colouring] = layer;
    field("plane", plane);
    field("formula", formula, formula_in<Dialect::map>);
    field("c", c, Limits{.slider = linear_slider(-2, 2)});
    field("start", start, formula_in<Dialect::map>);
    field("iterations", iterations, Limits{0, FractalLayer::max_iterations, logarithmic_slider(1, 1e7)});
    field("bailout", bailout, Limits{FractalLayer::min_bailout, FractalLayer::max_bailout, logarithmic_slider(2, 1e6)});
    field("colouring", colouring);
  }

  static std::vector<LayerFormula> formulas(const FractalLayer& layer) {
    if (layer.plane == Plane::julia) return {{layer.formula, Dialect::map}};
    return {{layer.formula, Dialect::map}, {layer.start, Dialect::map}};
  }

  static bool samples_image(const FractalLayer& layer) {
    return layer.colouring.shade == Shade::trap && layer.colouring.trap.shape == TrapShape::image;
  }

  static std::unique_ptr<LayerRenderer> renderer(Backend& backend) { return make_escape_renderer(backend); }

  static std::optional<ColourBar> colour_bar(const FractalLayer& /*layer*/, const Scene& /*scene*/,
                                             const LayerStatus& /*status*/) {
    return std::nullopt;
  }

  static void pin(FractalLayer& layer, const LayerStatus& found) {
    if (!layer.iterations) layer.iterations = found.iterations;
    if (!layer.colouring.fit) layer.colouring.fit = found.fit;
  }

  static LayerFootprint footprint(const FractalLayer& /*layer*/, const RenderOptions& options) {
    constexpr size_t bytes_a_sample = 8;
    return {.bytes_a_pixel = bytes_a_sample * options.samples, .can_be_magnified = true};
  }
};

}  // namespace fieldscope
