// The keys of a scene, but for those of each kind of layer. core/layers/keys.h says how they are described.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/layers/kinds.h"

namespace fieldscope {

// In the order of the enumerators.
using NameList = std::vector<std::string_view>;
inline NameList names_of(Plane /*unused*/) { return {"julia", "mandelbrot"}; }
inline NameList names_of(BlendMode /*unused*/) {
  return {"normal", "multiply", "screen", "overlay", "soft-light", "add", "difference", "hue", "colour", "luminosity"};
}
inline NameList names_of(Theme /*unused*/) { return {"light", "dark"}; }
inline NameList names_of(Shade /*unused*/) { return names_in(shade_choices); }
inline NameList names_of(TrapShape /*unused*/) { return names_in(trap_choices); }
inline NameList names_of(Playback /*unused*/) { return {"bounce", "loop"}; }
inline NameList names_of(OutsideRule /*unused*/) {
  return {"count", "fixed", "real", "imaginary", "sum", "ratio", "angle", "length", "last_near", "potential"};
}
inline NameList names_of(InsideRule /*unused*/) {
  return {"fixed", "top_count", "least_size", "least_step", "last_size", "angle", "last_near", "cross"};
}
inline NameList names_of(Interpolation /*unused*/) { return {"nearest", "linear", "cubic"}; }
inline NameList names_of(Taper /*unused*/) { return {"none", "hann", "blackman"}; }
inline NameList names_of(AxisScale /*unused*/) { return {"linear", "pi", "log"}; }
inline NameList names_of(Ground /*unused*/) { return {"theme", "white", "transparent"}; }
inline NameList names_of(LegendCorner /*unused*/) { return {"top-right", "top-left", "bottom-left", "bottom-right"}; }
inline NameList names_of(ColourBarPlace /*unused*/) { return {"auto", "beside", "inside", "none"}; }
inline NameList names_of(LineStyle /*unused*/) { return {"solid", "dashed", "dotted"}; }

void describe(auto& field, ViewTransform& transform) {
  field("xx", transform[0].x);
  field("xy", transform[1].x);
  field("yx", transform[0].y);
  field("yy", transform[1].y);
}

void describe(auto& field, View& view) {
  auto& [center, span, width, rotation, transform] = view;
  field("center", center);
  field("span", span);
  field("width", width);
  field("rotate", rotation, Limits{.slider = linear_slider(-180, 180)});
  field("transform", transform, Rare());
}

// The kind is read first, since it decides which other keys there are. The id is not kept.
void describe(auto& field, Layer& layer) {
  auto& [content, visible, id, legend, opacity, blend, mask] = layer;
  std::visit([&](auto& kind) { describe(field, kind); }, content);
  field("visible", visible);
  field("legend", legend, Rare(), figure_text);
  field("opacity", opacity, Limits{0, 1, linear_slider(0, 1)});
  field("blend", blend, Rare());
  field("mask", mask, Rare());
}

// The name is its table's key.
void describe(auto& field, Parameter& parameter) {
  auto& [name, value, low, high, imaginary, step, playback, speed] = parameter;
  field("value", value);
  field("imaginary", imaginary, Rare());
  field("low", low);
  field("high", high);
  field("step", step, Limits{.lowest = 0});
  field("playback", playback, Rare());
  field("speed", speed, Limits{0.01, 100});
}

// The pixels come from the file.
void describe(auto& field, SceneImage& image) {
  auto& [file, pixels, interpolation] = image;
  field("file", file);
  field("interpolate", interpolation);
}

void describe(auto& field, Spectrum& spectrum) {
  auto& [transforms, taper, alone, zoom, decades, palette, intensity, fills] = spectrum;
  field("transforms", transforms, Limits{0, Spectrum::max_transforms});
  field("taper", taper);
  field("alone", alone);
  field("zoom", zoom, Limits{1, Spectrum::max_zoom, logarithmic_slider(1, 32)});
  field("decades", decades, Limits{Spectrum::min_decades, Spectrum::max_decades, linear_slider(1, 8)});
  field("palette", palette, palette_name);
  field("intensity", intensity, Rare());
  field("fills", fills, Rare());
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
  field("smoothing", smoothing, Limits{0, Profile::max_smoothing, linear_slider(0, 20)});
}

void describe(auto& field, FigureAxis& axis) {
  auto& [title, scale] = axis;
  field("title", title, Rare(), figure_text);
  field("scale", scale);
}

// The matte is not kept.
void describe(auto& field, Figure& figure) {
  auto& [x, y, frame, polar_grid, legend, legend_corner, background, colour_bar, labels_on_top, matte] = figure;
  field("x", x, Rare());
  field("y", y, Rare());
  field("frame", frame, Rare());
  field("polar_grid", polar_grid, Rare());
  field("legend", legend, Rare());
  field("legend_corner", legend_corner, Rare());
  field("background", background, Rare());
  field("colour_bar", colour_bar, Rare());
  field("labels_on_top", labels_on_top, Rare());
}

// The timeline names other keys, so timeline_file.h reads and writes it after them.
void describe(auto& field, Scene& scene) {
  auto& [layers, parameters, view, theme, axes, grid, image, spectrum, profile, figure, timeline] = scene;
  field("theme", theme);
  field("axes", axes);
  field("grid", grid);
  field("view", view);
  field("parameters", parameters, Rare());
  field("layer", layers);
  field("image", image, Rare());
  field("spectrum", spectrum, Rare());
  field("profile", profile, Rare());
  field("figure", figure, Rare());
}

}  // namespace fieldscope
