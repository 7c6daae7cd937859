#include "app/ui/view_panel.h"

#include <cmath>

#include "app/common/typed_values.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/math/big_float.h"
#include "core/scene/presets.h"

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

void draw_search_button(Workspace& workspace) {
  if (!ImGui::Button(workspace.search ? "Stop searching" : "Find minibrot", {full_width(), 0})) {
    tooltip("Look for a small copy of the set near the centre, and fly there (M)");
  } else if (workspace.search) {
    workspace.search.reset();
  } else {
    start_search(workspace);
  }
}

}  // namespace

void start_search(Workspace& workspace) {
  workspace.notice.clear();
  if (mandelbrot_layer(workspace.scene) == nullptr) return;
  workspace.search = std::make_unique<MinibrotSearch>(workspace.scene, workspace.picture);
}

void follow_search(Workspace& workspace) {
  auto& search = workspace.search;
  if (search && !search->is_about(workspace.scene)) search.reset();
  if (!search || !search->is_done()) return;
  try {
    workspace.motion.fly(workspace.scene.view, search->take());
  } catch (const BadInput& error) {
    workspace.notice = error.what();
  }
  search.reset();
}

void draw_view_panel(Workspace& workspace, ExactBoxes& boxes) {
  Scene& scene = workspace.scene;
  if (!folding_heading("VIEW", true)) return;
  begin_card("view");
  draw_place(workspace, boxes);

  row("Show");
  const float third = shared_width(3);
  if (toggle("Axes", scene.axes, third)) scene.axes = !scene.axes;
  tooltip("Axes with labels (A)");
  ImGui::SameLine();
  if (toggle("Grid", scene.grid, third)) scene.grid = !scene.grid;
  tooltip("Grid lines (G)");
  ImGui::SameLine();
  if (toggle("Light", scene.theme == Theme::light, full_width())) scene.theme = other_theme(scene.theme);
  tooltip("The light theme (T)");

  const bool can_search = mandelbrot_layer(scene) != nullptr;
  if (ImGui::Button("Reset view", {shared_width(can_search ? 2 : 1), 0}))
    workspace.motion.fly(scene.view, home_view(scene, workspace.picture));
  tooltip("Back to the whole picture (Home)");
  if (can_search) {
    ImGui::SameLine();
    draw_search_button(workspace);
  }
  end_card();
}

}  // namespace fieldscope
