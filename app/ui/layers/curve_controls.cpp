#include "app/ui/layers/curve_controls.h"

#include <algorithm>
#include <format>

#include "app/common/scene_formulas.h"
#include "app/ui/key_rows.h"
#include "app/ui/sliders/slider_steps.h"
#include "core/curve/dragging.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {
namespace {

// Null for a layer that is still to be typed.
std::shared_ptr<const Geometry> geometry_in(const std::string& formula, Dialect dialect) {
  return formula.empty() ? nullptr : shared_formula(formula, dialect)->geometry;
}

bool is_slope_field(const FlowLayer& layer) {
  const auto geometry = geometry_in(layer.formula, Dialect::flow);
  return geometry && geometry->flow->is_slope_field;
}

void set_slider(Scene& scene, const SliderSetting& setting) {
  Parameter& slider = parameter_named(scene, setting.name);
  const double value = stepped(slider, std::max(slider.low, std::min(setting.value, slider.high)));
  slider.value = Decimal::parse(number_text(value, 15));
}

void draw_switch(const char* label, bool& is_on, const char* help) {
  if (toggle(label, is_on, full_width())) is_on = !is_on;
  tooltip(help);
}

}  // namespace

std::vector<LayerHandle> handles_of_points(std::string& formula, Dialect dialect, Scene& scene, Size picture) try {
  const auto geometry = geometry_in(formula, dialect);
  const PlaneMap map(scene.view, picture, scene.figure.logarithmic());
  std::vector<LayerHandle> handles;
  if (!geometry || !map.is_resolved()) return handles;
  for (const TypedPoint& point : draggable_points(*geometry)) {
    const PixelPoint place = map.to_pixel(place_of(geometry->graph, point, scene.parameters));
    const auto move = [=, &formula, &scene](PixelPoint to) {
      if (point.is_literal()) {
        formula = with_point_at(formula, point, map, to);
        return;
      }
      for (const SliderSetting& setting : settings_for_drag(geometry->graph, point, scene.parameters, map, to))
        set_slider(scene, setting);
    };
    handles.push_back({place, move, true, !point.is_literal() || dialect == Dialect::flow});
  }
  return handles;
} catch (const BadInput&) {
  return {};  // The layer warns that its loops are too long.
}

std::string add_solution_through(FlowLayer& layer, const Scene& scene, Size picture, PixelPoint place) try {
  const auto geometry = geometry_in(layer.formula, Dialect::flow);
  const PlaneMap map(scene.view, picture, scene.figure.logarithmic());
  if (geometry && map.is_resolved())
    layer.formula = checked_formula(with_start_at(layer.formula, *geometry->flow, map, place), Dialect::flow);
  return "";
} catch (const BadInput& error) {
  return std::format("No solution was added: {}.", error.what());
}

const char* LayerControls<CurveLayer>::title(const CurveLayer& layer) {
  const auto geometry = geometry_in(layer.formula, Dialect::curve);
  if (geometry && geometry->shapes.size() > 1) return "Shapes";
  switch (geometry ? geometry->shapes[0].kind : ShapeKind::curve) {
    case ShapeKind::curve: break;
    case ShapeKind::point: return "Point";
    case ShapeKind::label: return "Label";
    case ShapeKind::segment: return "Segment";
    case ShapeKind::arrow: return "Arrow";
    case ShapeKind::cobweb: return "Cobweb";
    case ShapeKind::grid: return "Image of a grid";
  }
  return "Parametric curve";
}

void LayerControls<CurveLayer>::inspect(CurveLayer& layer, Inspection& inspection) {
  const auto geometry = geometry_in(layer.formula, Dialect::curve);
  if (!geometry) return note("Type a curve in t, or a point, in the layer's row.", look().dim);
  key_row("Line", "The line's width in pixels, which also sets the size of points", layer, layer.line_width,
          inspection.boxes);
  draw_line_style_row(layer.line_style);
  if (!draggable_points(*geometry).empty()) note("Drag a point in the picture to move it.", look().dim);
  if (std::ranges::all_of(geometry->shapes, [](const TypedShape& shape) { return shape.label.empty(); }))
    note("For a label, add text in quotes. In it, {=2a} shows the value of 2a.", look().dim);
}

const char* LayerControls<FlowLayer>::title(const FlowLayer& layer) {
  return is_slope_field(layer) ? "Slope field" : "Flow";
}

void LayerControls<FlowLayer>::inspect(FlowLayer& layer, Inspection& inspection) {
  if (layer.formula.empty()) return note("Type a differential equation in the layer's row.", look().dim);
  key_row("Line", "The width of solutions in pixels", layer, layer.line_width, inspection.boxes);
  draw_line_style_row(layer.line_style);
  row("Show");
  draw_switch(is_slope_field(layer) ? "Slopes" : "Arrows", layer.arrows,
              "The direction of the solutions at each place");
  row("");
  draw_switch("Nullclines", layer.nullclines, "Where x' = 0, in orange, and where y' = 0, in green");
  if (!is_slope_field(layer) || layer.equilibria) {
    row("");
    draw_switch("Equilibria", layer.equilibria, "Each is named by its kind, and filled if it attracts");
  }
  key_row("Solutions", "Thin ones, from points spread over the picture", layer, layer.solutions, inspection.boxes);
  key_row("Particles", "They stream along the flow. Type a number for more", layer, layer.particles, inspection.boxes);
  note("Click the picture to add the solution through that point. Drag its dot to move it.", look().dim);
}

}  // namespace fieldscope
