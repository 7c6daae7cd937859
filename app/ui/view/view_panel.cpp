#include "app/ui/view/view_panel.h"

#include <cmath>

#include "app/common/typed_values.h"
#include "app/common/view_shape.h"
#include "app/ui/view/view_actions.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/math/big_float.h"

namespace fieldscope {
namespace {

using Text = const std::string&;

// A pasted pair sets both parts, whichever box it lands in.
void set_coordinate(View& view, Decimal& part, Text text) {
  const int digits = digits_for_span(view.span);
  try {
    part = evaluate_decimal(text, digits);
  } catch (const BadInput&) {
    if (text.find_first_of("ij(") == std::string::npos && text.find(", ") == std::string::npos) throw;
    view.center = evaluate_complex(text, digits);
  }
}

void set_span(View& view, const Decimal& span) {
  if (view.width)
    view.width = (BigFloat(*view.width, 64) * BigFloat(span, 64) / BigFloat(view.span, 64)).to_decimal(12);
  view.span = span;
}

// An end that is typed past the other takes that one along.
void set_edge(Workspace& workspace, Decimal ViewEdges::* edge, Text text) {
  constexpr int digits_past_pixel = 4;
  const View& view = workspace.scene.view;
  const ViewEdges before = edges_of(view, workspace.picture, digits_past_pixel);
  ViewEdges edges = before;
  edges.*edge = evaluate_decimal(text, digits_for_span(view.span));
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
  const ViewEdges edges = edges_of(view, workspace.picture, 0);
  const auto draw_range = [&](const char* name, Decimal ViewEdges::* low, Decimal ViewEdges::* high) {
    ImGui::PushID(name);
    row(name, "Its range in the picture. Or drag an axis along itself.");
    const float width = std::floor(width_before(ImGui::CalcTextSize("to").x + ImGui::GetStyle().ItemSpacing.x) / 2);
    boxes.draw("low", (edges.*low).text(), width, [&](Text text) { set_edge(workspace, low, text); });
    ImGui::SameLine();
    ImGui::TextDisabled("to");
    ImGui::SameLine();
    boxes.draw("high", (edges.*high).text(), full_width(), [&](Text text) { set_edge(workspace, high, text); });
    ImGui::PopID();
  };
  heading("RANGES");
  draw_range("x from", &ViewEdges::left, &ViewEdges::right);
  draw_range("y from", &ViewEdges::bottom, &ViewEdges::top);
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
  row("Centre x", "With any number of digits");
  box("x", center.re.text(), full_width(), [&](Text text) { set_coordinate(view, center.re, text); });
  row("Centre y", "With any number of digits");
  box("y", center.im.text(), full_width(), [&](Text text) { set_coordinate(view, center.im, text); });
  row("Span", "The picture's height in the plane, down to 1e-100000");
  box("span", view.span.text(), full_width(), [&](Text text) { set_span(view, evaluate_decimal(text)); });

  row("Rotation", "In degrees ([ and ])");
  double& degrees = workspace.scene.view.rotation_degrees;
  degrees = slider("turn", std::remainder(degrees, 360), -180, 180, width_before(number_width())).value_or(degrees);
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
             "In the Mandelbrot plane, look for a small copy of the set near the centre, and fly there (M)",
             mandelbrot_layer(workspace.scene) != nullptr, full_width())) {
    workspace.search ? stop_searches(workspace) : start_search(workspace);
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
  draw_ranges(workspace, boxes);  // Last, since they come and go as the view turns.
}

}  // namespace fieldscope
