#include "app/ui/view/view_panel.h"

#include <cmath>

#include "app/common/typed_values.h"
#include "app/common/view_shape.h"
#include "app/ui/key_rows.h"
#include "app/ui/view/view_actions.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/math/big_float.h"
#include "core/scene/axis_scale.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

using Text = const std::string&;

int digits_on_log_axis(const View& view) { return 4 + int(std::clamp(-log2_span(view) * std::log10(2.0), 0.0, 14.0)); }

// A pasted pair sets both parts, whichever box it lands in.
void set_coordinate(View& view, const Figure& figure, Decimal& part, Text text) {
  const int digits = digits_for_span(view.span);
  try {
    part = coordinate_on(&part == &view.center.re ? figure.x : figure.y, evaluate_decimal(text, digits));
  } catch (const BadInput&) {
    if (text.find_first_of("ij(") == std::string::npos && text.find(", ") == std::string::npos) throw;
    const auto [x, y] = evaluate_complex(text, digits);
    view.center = {coordinate_on(figure.x, x), coordinate_on(figure.y, y)};
  }
}

void set_span(View& view, const Decimal& span) {
  if (view.width)
    view.width = (BigFloat(*view.width, 64) * BigFloat(span, 64) / BigFloat(view.span, 64)).to_decimal(12);
  view.span = span;
}

// An end that is typed past the other takes that one along.
void set_edge(Workspace& workspace, const FigureAxis& axis, Decimal ViewEdges::* edge, Text text) {
  constexpr int digits_past_pixel = 4;
  const View& view = workspace.scene.view;
  const ViewEdges before = edges_of(view, workspace.picture, digits_past_pixel);
  ViewEdges edges = before;
  edges.*edge = coordinate_on(axis, evaluate_decimal(text, digits_for_span(view.span)));
  const Decimal shift = exact_sum(edges.*edge, negated(before.*edge));
  for (const auto& [low, high] :
       {std::pair(&ViewEdges::left, &ViewEdges::right), std::pair(&ViewEdges::bottom, &ViewEdges::top)}) {
    if (exact_sum(edges.*high, negated(edges.*low)).sign() > 0) continue;
    edges.*low = exact_sum(before.*low, shift);
    edges.*high = exact_sum(before.*high, shift);
  }
  const View typed = view_from_bounds(edges.left, edges.right, edges.bottom, edges.top);
  validate(typed);
  workspace.motion.stop();
  workspace.scene.view = typed;
}

void draw_ranges(Workspace& workspace, ExactBoxes& boxes) {
  // Deeper, the two ends of a range begin with more of the same digits than a box can show.
  constexpr double log2_least_span = -24;
  const View& view = workspace.scene.view;
  if (!has_edges(view) || log2_span(view) < log2_least_span) return;
  const Figure& figure = workspace.scene.figure;
  const auto draw_range = [&](const char* name, const FigureAxis& axis, Decimal ViewEdges::* low,
                              Decimal ViewEdges::* high) {
    const ViewEdges edges = edges_of(view, workspace.picture, axis.is_logarithmic() ? 4 : 0);
    const auto text_of = [&](const Decimal& edge) { return value_on(axis, edge, digits_on_log_axis(view)).text(); };
    ImGui::PushID(name);
    row(name, "Its range in the picture. Or drag an axis along itself.");
    const float width = std::floor(width_before(ImGui::CalcTextSize("to").x + ImGui::GetStyle().ItemSpacing.x) / 2);
    boxes.draw("low", text_of(edges.*low), width, [&](Text text) { set_edge(workspace, axis, low, text); });
    ImGui::SameLine();
    ImGui::TextDisabled("to");
    ImGui::SameLine();
    boxes.draw("high", text_of(edges.*high), full_width(), [&](Text text) { set_edge(workspace, axis, high, text); });
    ImGui::PopID();
  };
  heading("RANGES");
  draw_range("x from", figure.x, &ViewEdges::left, &ViewEdges::right);
  draw_range("y from", figure.y, &ViewEdges::bottom, &ViewEdges::top);
}

void draw_place(Workspace& workspace, ExactBoxes& boxes) {
  View view = workspace.scene.view;
  const auto box = [&](const char* id, std::string_view value, float width, const ExactBoxes::Accept& change) {
    boxes.draw(id, std::string(value), width, [&](Text text) {
      view = workspace.scene.view;
      change(text);
      validate(view);
      workspace.motion.stop();
      workspace.scene.view = view;
    });
  };
  DecimalComplex& center = view.center;
  const Figure& figure = workspace.scene.figure;
  const int digits = digits_on_log_axis(view);
  row("Centre x", "With any number of digits");
  box("x", value_on(figure.x, center.re, digits).text(), full_width(),
      [&](Text text) { set_coordinate(view, figure, center.re, text); });
  row("Centre y", "With any number of digits");
  box("y", value_on(figure.y, center.im, digits).text(), full_width(),
      [&](Text text) { set_coordinate(view, figure, center.im, text); });
  row("Span", figure.y.is_logarithmic() ? "The picture's height in decades"
                                        : "The picture's height in the plane, down to 1e-100000");
  box("span", view.span.text(), full_width(), [&](Text text) { set_span(view, evaluate_decimal(text)); });

  row("Rotation", "In degrees ([ and ])");
  double& degrees = workspace.scene.view.rotation_degrees;
  const double part = std::remainder(degrees, 360),
               turns = workspace.scene.timeline.tracks.empty() ? 0 : degrees - part;
  // At half a turn, the two ends of the slider are one angle.
  if (const auto dragged = slider("turn", part, -180, 180, width_before(number_width())))
    degrees = turns + (turns != 0 ? std::clamp(*dragged, -179.0, 179.0) : *dragged);
  ImGui::SameLine();
  box("degrees", number_text(degrees, 6), number_width(), [&](Text text) {
    refuse_if_doubtful(doubt_about_angle(text));
    view.rotation_degrees = evaluate_degrees(text);
  });
}

bool button(const char* label, const char* help, bool is_enabled, float width) {
  ImGui::BeginDisabled(!is_enabled);
  const bool is_pressed = ImGui::Button(label, {width, 0});
  ImGui::EndDisabled();
  tooltip(help);
  return is_pressed;
}

void draw_skew(Workspace& workspace, ExactBoxes& boxes) {
  ViewTransform& transform = workspace.scene.view.transform;
  const Skew before = skew_of(transform);
  Skew skew = before;
  heading("SKEW");
  ImGui::PushID("stretch");
  row("Stretch", "How much more of the plane the picture takes in along one direction");
  skew.factor = slider_and_box(skew.factor, {1, Skew::max_factor, logarithmic_slider(1, 1000)}, boxes);
  ImGui::PopID();
  ImGui::PushID("along");
  row("Along", "That direction, in degrees");
  ImGui::BeginDisabled(before.factor == 1);
  skew.degrees = slider_and_box(skew.degrees, {-360, 360, linear_slider(-90, 90)}, boxes);
  ImGui::EndDisabled();
  ImGui::PopID();
  if (button("Undo the map's stretch", "Skew the view so that a folded map's shapes look round", !workspace.search, 0))
    start_search(workspace, Sought::skew);
  ImGui::SameLine();
  if (button("No skew", "Show the plane as it is", before.factor > 1, full_width())) skew = {};
  if (skew.factor == before.factor && skew.degrees == before.degrees) return;
  workspace.motion.stop();
  transform = with_skew(transform, skew);
}

void draw_buttons(Workspace& workspace, const Layer* selected) {
  const PlotLayer* curve = curve_to_fit(workspace.scene, selected);
  const float half = shared_width(2);
  if (button("Fit to the curve", "Frame the selected plot", curve != nullptr, half)) start_fit(workspace, *curve);
  ImGui::SameLine();
  if (button("Make square", "Give y the same scale as x", workspace.scene.view.width.has_value(), full_width()))
    make_square(workspace);
  if (button("Reset view", "Back to the whole picture (Home)", true, half)) reset_view(workspace);
  ImGui::SameLine();
  if (button(workspace.search ? "Stop searching" : "Find minibrot",
             "In the Mandelbrot plane, look for a small copy of the set near the centre, and fly there. M looks at the "
             "pointer.",
             mandelbrot_layer(workspace.scene) != nullptr, full_width())) {
    workspace.search ? stop_searches(workspace) : start_search(workspace, Sought::minibrot);
  }
}

void draw_switches(Scene& scene) {
  const float third = shared_width(3);
  if (toggle("Axes", scene.axes, third)) scene.axes = !scene.axes;
  tooltip("Axes with labels (A)");
  ImGui::SameLine();
  if (toggle("Grid", scene.grid, third)) scene.grid = !scene.grid;
  tooltip("Grid lines (G)");
  ImGui::SameLine();
  if (toggle("Light", scene.theme == Theme::light, full_width())) scene.theme = other_theme(scene.theme);
  tooltip("The light theme (T)");
}

}  // namespace

void draw_view_panel(Workspace& workspace, const Layer* selected, ExactBoxes& boxes) {
  draw_buttons(workspace, selected);
  heading("SHOW");
  draw_switches(workspace.scene);
  heading("PLACE");
  draw_place(workspace, boxes);
  if (drawn_fractal(workspace.scene) != nullptr) draw_skew(workspace, boxes);
  draw_ranges(workspace, boxes);  // Last, since they come and go as the view turns.
}

}  // namespace fieldscope
