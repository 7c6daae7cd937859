// The keys of a scene file: one description that serves both reading and writing.
//
// Each function unpacks its whole struct, so that a new field does not compile until it has a key here. `field` takes
// a key, the member, and optionally a rule for reading it: Limits, or a function from the text to the value.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/formula/formula.h"
#include "core/render/palette.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct Limits {
  double lowest = -1e300, highest = 1e300;
};

// In the order of the enumerators, or of the variant's alternatives.
using NameList = std::vector<std::string_view>;
inline NameList names_of(Plane /*unused*/) { return {"julia", "mandelbrot"}; }
inline NameList names_of(Theme /*unused*/) { return {"light", "dark"}; }
inline NameList names_of(Shade /*unused*/) { return names_in(shade_choices); }
inline NameList names_of(TrapShape /*unused*/) { return names_in(trap_choices); }
inline NameList names_of(Interpolation /*unused*/) { return {"nearest", "linear", "cubic"}; }
inline NameList names_of(Taper /*unused*/) { return {"none", "hann", "blackman"}; }
inline NameList layer_kinds() { return {"fractal", "plot", "field", "image"}; }

inline std::string palette_name(const std::string& text) { return std::string(find_palette(text).name); }

template <Dialect dialect>
std::string formula_in(const std::string& text) {
  if (dialect != Dialect::map && trimmed(text).empty()) return "";  // A plot or a field may be still to be typed.
  try {
    parse_formula(text, dialect);
  } catch (const FormulaError& error) {
    throw BadInput(explain(error, text));
  }
  return text;
}

void describe(auto& field, ViewTransform& transform) {
  auto& [xx, xy, yx, yy] = transform;
  field("xx", xx);
  field("xy", xy);
  field("yx", yx);
  field("yy", yy);
}

void describe(auto& field, View& view) {
  auto& [center, span, width, rotation, transform] = view;
  field("center", center);
  field("span", span);
  field("width", width);
  field("rotate", rotation);
  field("transform", transform);
}

void describe(auto& field, GradientStop& stop) {
  auto& [position, colour] = stop;
  field("position", position, Limits{0, 1});
  field("colour", colour);
}

void describe(auto& field, OrbitTrap& trap) {
  auto& [shape, x, y, radius] = trap;
  field("shape", shape);
  field("x", x);
  field("y", y);
  field("radius", radius, Limits{.lowest = 0});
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
  field("density", density, Limits{0, 1e9});
  field("offset", offset, Limits{-1e9, 1e9});
  field("cycle_speed", cycle_speed, Limits{-1e3, 1e3});
  field("shade", shade);
  field("stripe_density", stripe_density, Limits{1, 1000});
  field("trap", trap);
  field("filaments", filaments);
  field("relief", relief);
  field("light", light);
  field("interior_by_period", interior_by_period);
  field("fit", fit);
}

void describe(auto& field, FractalLayer& layer) {
  auto& [plane, formula, c, start, iterations, bailout, colouring] = layer;
  field("plane", plane);
  field("formula", formula, formula_in<Dialect::map>);
  field("c", c);
  field("start", start, formula_in<Dialect::map>);
  field("iterations", iterations, Limits{0, FractalLayer::max_iterations});
  field("bailout", bailout, Limits{FractalLayer::min_bailout, FractalLayer::max_bailout});
  field("colouring", colouring);
}

void describe(auto& field, PlotLayer& layer) {
  auto& [formula, colour, line_width] = layer;
  field("formula", formula, formula_in<Dialect::relation>);
  field("colour", colour);
  field("line_width", line_width, Limits{PlotLayer::min_line_width, PlotLayer::max_line_width});
}

void describe(auto& field, FieldLayer::Range& range) {
  auto& [low, high] = range;
  field("low", low);
  field("high", high);
}

void describe(auto& field, FieldLayer& layer) {
  auto& [formula, palette, range, contours] = layer;
  field("formula", formula, formula_in<Dialect::field>);
  field("palette", palette, palette_name);
  field("range", range);
  field("contours", contours);
}

void describe(auto& field, ImageLayer& layer) {
  auto& [palette, range] = layer;
  field("palette", palette, palette_name);
  field("range", range);
}

// The kind is read first, since it decides which other keys there are.
void describe(auto& field, Layer& layer) {
  auto& [content, visible] = layer;
  std::visit([&](auto& kind) { describe(field, kind); }, content);
  field("visible", visible);
}

// The name is its table's key.
void describe(auto& field, Parameter& parameter) {
  auto& [name, value, low, high] = parameter;
  field("value", value);
  field("low", low);
  field("high", high);
}

// The pixels come from the file.
void describe(auto& field, SceneImage& image) {
  auto& [file, pixels, interpolation] = image;
  field("file", file);
  field("interpolate", interpolation);
}

void describe(auto& field, Spectrum& spectrum) {
  auto& [transforms, taper, alone, zoom, decades, palette] = spectrum;
  field("transforms", transforms, Limits{0, Spectrum::max_transforms});
  field("taper", taper);
  field("alone", alone);
  field("zoom", zoom, Limits{1, Spectrum::max_zoom});
  field("decades", decades, Limits{Spectrum::min_decades, Spectrum::max_decades});
  field("palette", palette, palette_name);
}

void describe(auto& field, ProfileLine& line) {
  auto& [x0, y0, x1, y1] = line;
  field("x0", x0, Limits{0, 1});
  field("y0", y0, Limits{0, 1});
  field("x1", x1, Limits{0, 1});
  field("y1", y1, Limits{0, 1});
}

void describe(auto& field, Profile& profile) {
  auto& [shown, line, smoothing] = profile;
  field("shown", shown);
  field("line", line);
  field("smoothing", smoothing, Limits{0, Profile::max_smoothing});
}

void describe(auto& field, Scene& scene) {
  auto& [layers, parameters, view, theme, axes, grid, image, spectrum, profile] = scene;
  field("theme", theme);
  field("axes", axes);
  field("grid", grid);
  field("view", view);
  field("parameters", parameters);
  field("layer", layers);
  field("image", image);
  field("spectrum", spectrum);
  field("profile", profile);
}

}  // namespace fieldscope
