// Works out, on the host, everything that a curve's or a flow's layer shows.
#pragma once

#include <stop_token>

#include "core/curve/labels.h"
#include "core/curve/paths.h"
#include "core/curve/pixel/strokes.h"
#include "core/curve/plane_function.h"

namespace fieldscope {

struct SketchOrder {
  std::shared_ptr<const Geometry> geometry;
  std::vector<Parameter> parameters;
  FlowLayer style;  // A curve has those parts of it that concern lines.
  PlaneMap map;
  float scale;
  Rgba background, ink;  // The theme's.

  const Graph& graph() const { return geometry->graph; }
  // In pixels.
  float line_width() const;
  std::vector<float> dashes() const;

  bool operator==(const SketchOrder&) const = default;
};

// At the corners of square cells that cover the picture, row by row.
struct VelocityGrid {
  int columns = 0, rows = 0;
  double spacing = 1;
  std::vector<StrokePoint> velocities;  // In pixels a frame.
};

struct LayerSketch {
  Drawing drawing;
  std::vector<size_t> counted;  // The marks that --values counts.
  VelocityGrid particle_velocities;
  std::string warning, flat_reason;

  // Nothing is added for no paths.
  void add_stroke(Paths paths, Rgba colour, float width, std::vector<float> dashes = {}, bool counts = false);
  void warn(const std::string& sentence);
};

inline Rgba with_opacity(Rgba colour, double opacity) { return {colour.r, colour.g, colour.b, u8(colour.a * opacity)}; }

// They return early, with any result, if they are told to stop.
LayerSketch sketch_shapes(const SketchOrder& order, LabelFonts& fonts, const std::stop_token& stop);
LayerSketch sketch_flow(const SketchOrder& order, LabelFonts& fonts, const std::stop_token& stop);

// The label's box touches `place` plus `gap` times `side`, a direction; if that is zero, it is centred there. It is
// moved into the picture if `place` is in it.
Drawing::Label placed_label(Typeset text, PixelPoint place, glm::dvec2 side, double gap, const SketchOrder& order);

}  // namespace fieldscope
