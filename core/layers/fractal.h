// The descriptor of an iterated map's layer.
#pragma once

#include "core/escape/escape_renderer.h"
#include "core/formula/shared_formula.h"
#include "core/layers/layer_kind.h"
#include "core/rays/ray_angle.h"
#include "core/rays/ray_renderer.h"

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
  auto& [counts, texture_low, texture_high, log2_slope, crowding, places] = fit;
  field("counts", counts);
  field("texture_low", texture_low);
  field("texture_high", texture_high);
  field("log2_slope", log2_slope, Limits{-64, 64});
  field("crowding", crowding, Limits{0, 1});
  field("places", places, Rare());
}

void describe(auto& field, Indexing& indexing) {
  constexpr Limits index{0, IndexRules::colours - 1};
  auto& [rules, ranges, first_index] = indexing;
  auto& [outside, inside, outside_index, inside_index, top_count, count_shift, stray_index, angle_steps, proximity,
         sectors, biomorph_size, biomorph_index, potential_top, potential_slope] = rules;
  field("outside", outside);
  field("inside", inside);
  field("outside_index", outside_index, index);
  field("inside_index", inside_index, index);
  field("top_count", top_count, Limits{1, std::numeric_limits<int>::max()});
  field("count_shift", count_shift, Limits{-1000, 1000});
  field("stray_index", stray_index, index);
  field("angle_steps", angle_steps, Limits{1, 1e6});
  field("proximity", proximity, Limits{-1e30, 1e30});
  field("sectors", sectors, Limits{0, 1e6});
  field("biomorph_size", biomorph_size, Limits{0, 1e30});
  field("biomorph_index", biomorph_index, index);
  field("potential_top", potential_top, Limits{-1e9, 1e9});
  field("potential_slope", potential_slope, Limits{-1e9, 1e9});
  field("ranges", ranges, Rare());
  field("first_index", first_index, index);
}

void describe(auto& field, FractalColouring& colouring) {
  auto& [palette, gradient, density, offset, cycle_speed, shade, stripe_density, trap, filaments, relief, light,
         interior_by_period, fit, rainbow_basins, indexing, adaptive, detail, cycle_length, equipotentials, outside,
         inside, inside_opacity, relief_height, gloss, light_elevation] = colouring;
  field("palette", palette, palette_name);
  field("gradient", gradient);
  field("density", density, Limits{0, 1e9, logarithmic_slider(0.1, 10)});
  field("offset", offset, Limits{-1e9, 1e9, linear_slider(0, 1)});
  field("cycle_speed", cycle_speed, Limits{-1e3, 1e3, linear_slider(-1, 1)});
  field("shade", shade);
  field("outside", outside, Rare(), formula_in<Dialect::colour>);
  field("inside", inside, Rare(), formula_in<Dialect::colour>);
  field("inside_opacity", inside_opacity, Limits{0, 1, linear_slider(0, 1)});
  field("stripe_density", stripe_density, Limits{1, 1000, linear_slider(1, 16)});
  field("trap", trap);
  field("filaments", filaments);
  field("relief", relief);
  field("light", light, Limits{.slider = linear_slider(0, 360)});
  field("light_elevation", light_elevation, Limits{0, 90, linear_slider(0, 90)});
  field("relief_height", relief_height, Limits{0, 100, linear_slider(0, 4)});
  field("gloss", gloss, Limits{0, 100, linear_slider(0, 4)});
  field("interior_by_period", interior_by_period);
  field("equipotentials", equipotentials, Rare());
  field("adaptive", adaptive);
  field("detail", detail, Limits{0, FractalColouring::max_detail, linear_slider(0, 2)});
  field("cycle_length", cycle_length, Limits{1, FractalColouring::max_cycle_length, logarithmic_slider(4, 1e5)});
  field("fit", fit);
  field("rainbow_basins", rainbow_basins, Rare());
  field("indexing", indexing, Rare());
}

template <>
struct LayerKind<FractalLayer> {
  static constexpr std::string_view name = "fractal";

  static FractalLayer fresh(const Scene& /*below*/) { return {}; }

  static void keys(auto& field, FractalLayer& layer) {
    auto& [plane, formula, c, start, iterations, bailout, colouring, turns, until, skips_first_test, rays, is_linked] =
        layer;
    const auto after_start = [&layer](Dialect dialect) {
      return [&layer, dialect](const std::string& text) { return checked_formula(text, dialect, layer.start); };
    };
    field("linked", is_linked, Rare());
    field("plane", plane);
    field("start", start, formula_in<Dialect::start>);
    field("formula", formula, after_start(Dialect::map));
    field("turns", turns, Rare(), after_start(Dialect::map));
    field("until", until, Rare(), after_start(Dialect::condition));
    field("skips_first_test", skips_first_test, Rare());
    field("c", c, Limits{.slider = linear_slider(-2, 2)});
    field("iterations", iterations, Limits{0, FractalLayer::max_iterations, logarithmic_slider(1, 1e7)});
    field("bailout", bailout, Limits{FractalLayer::min_bailout, FractalLayer::max_bailout, logarithmic_slider(2, 1e6)});
    field("rays", rays, Rare(), checked_angle);
    field("colouring", colouring);
  }

  static std::vector<LayerFormula> formulas(const FractalLayer& layer) {
    std::vector<LayerFormula> all{{layer.formula, Dialect::map, layer.start}};
    for (const std::string& turn : layer.turns) all.push_back({turn, Dialect::map, layer.start});
    if (!layer.until.empty()) all.push_back({layer.until, Dialect::condition, layer.start});
    if (layer.plane == Plane::mandelbrot || names_state(layer.start)) all.push_back({layer.start, Dialect::start});
    for (const std::string* text : {&layer.colouring.outside, &layer.colouring.inside}) {
      if (!text->empty()) all.push_back({*text, Dialect::colour});
    }
    return all;
  }

  static bool samples_image(const FractalLayer& layer) {
    return layer.colouring.shade == Shade::trap && layer.colouring.trap.shape == TrapShape::image;
  }

  static std::unique_ptr<LayerRenderer> renderer(Backend& backend) {
    return with_rays(make_escape_renderer(backend), backend);
  }

  static std::optional<ColourBar> colour_bar(const FractalLayer& /*layer*/, const Scene& /*scene*/,
                                             const LayerStatus& /*status*/) {
    return std::nullopt;
  }

  static void pin(FractalLayer& layer, const LayerStatus& found) {
    if (!layer.iterations) layer.iterations = found.iterations;
    if (!layer.colouring.fit) layer.colouring.fit = found.fit;
  }

  static LayerFootprint footprint(const FractalLayer& layer, const RenderOptions& options) {
    constexpr size_t plain_bytes = 8, most_bytes_with_formulas = 60;
    const bool has_formulas = !layer.colouring.outside.empty() || !layer.colouring.inside.empty();
    const size_t bytes_a_sample = has_formulas ? most_bytes_with_formulas : plain_bytes;
    return {.bytes_a_pixel = bytes_a_sample * options.samples, .can_be_magnified = layer.rays.empty()};
  }
};

}  // namespace fieldscope
