#include "app/ui/view/figure_panel.h"

#include <array>

#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/formula/definitions.h"
#include "core/layers/kinds.h"
#include "core/scene/axis_scale.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// The labels are in the order of the enum. Returns whether it has changed.
template <class Value>
bool choice_row(const char* label, const char* help, std::initializer_list<const char*> labels, Value& value) {
  ImGui::PushID(label);
  row(label, help);
  const std::optional<int> chosen = segments(labels, static_cast<int>(value));
  if (chosen) value = static_cast<Value>(*chosen);
  ImGui::PopID();
  return chosen.has_value();
}

bool suits_backdrop(const Figure& figure, const Scene& scene) {
  return backdrop(scene) == nullptr || follows_axes(*backdrop(scene), figure);
}

void draw_axis_rows(Workspace& workspace, FigureAxis Figure::* axis, const char* name, ExactBoxes& boxes) {
  Scene& scene = workspace.scene;
  ImGui::PushID(name);
  heading(name);
  row("Title", "Mathematics goes between dollar signs, as in $\\omega_0 t$");
  const auto accept = [&](const std::string& text) {
    (scene.figure.*axis).title = figure_text(text);
    scene.axes = scene.axes || !text.empty();
  };
  boxes.draw("title", (scene.figure.*axis).title, full_width(), accept, "None");
  Figure wanted = scene.figure;
  if (choice_row("Scale", "Ticks at round numbers, at multiples of π, or on a logarithmic axis", {"Linear", "π", "Log"},
                 (wanted.*axis).scale)) {
    try {
      if (!suits_backdrop(wanted, scene)) throw BadInput("Fractals and images cannot be drawn on logarithmic axes.");
      workspace.notice.clear();
      workspace.motion.stop();
      set_scales(scene, workspace.picture, wanted.x.scale, wanted.y.scale);
    } catch (const BadInput& error) {
      workspace.notice = error.what();
    }
  }
  ImGui::PopID();
}

void draw_figure_switches(Scene& scene) {
  Figure& figure = scene.figure;
  const float third = shared_width(3);
  if (toggle("Frame", figure.frame, third)) scene.axes |= figure.frame = !figure.frame;
  tooltip("A frame round an upright view, with the labels and titles outside it");
  ImGui::SameLine();
  if (toggle("Polar", figure.polar_grid, third)) scene.grid |= figure.polar_grid = !figure.polar_grid;
  tooltip("A grid of rings and spokes, while neither axis is logarithmic");
  ImGui::SameLine();
  if (toggle("Legend", figure.legend, full_width())) figure.legend = !figure.legend;
  tooltip("Names each plot by its formula, or by a text of yours");
}

void draw_legend_rows(Scene& scene, ExactBoxes& boxes) {
  heading("LEGEND");
  choice_row("Corner", nullptr, {"↗", "↖", "↙", "↘"}, scene.figure.legend_corner);
  for (size_t index = 0; index < scene.layers.size(); ++index) {
    Layer& layer = scene.layers[index];
    if (!layer.visible || formula_of(layer).empty() || (fills_picture(layer) && layer.legend.empty())) continue;
    ImGui::PushID(int(index));
    row(("Layer " + std::to_string(index + 1)).c_str(), "Once any layer has a text, those without are left out");
    boxes.draw(
        "text", layer.legend, full_width(), [&](const std::string& text) { layer.legend = figure_text(text); },
        std::string(own_text(formula_of(layer))));
    ImGui::PopID();
  }
}

}  // namespace

void give_backdrop_its_axes(Workspace& workspace) {
  Figure& figure = workspace.scene.figure;
  if (suits_backdrop(figure, workspace.scene)) return;
  for (FigureAxis* axis : {&figure.x, &figure.y}) {
    if (axis->is_logarithmic()) axis->scale = AxisScale::linear;
  }
}

void draw_figure_panel(Workspace& workspace, ExactBoxes& boxes) {
  Figure& figure = workspace.scene.figure;
  draw_figure_switches(workspace.scene);
  choice_row("Ground", "The theme's background, pure white, or none in an exported picture",
             {"Theme", "White", "Clear"}, figure.background);
  choice_row("Colour bar", "Auto puts it over the picture here, and beside the picture in an export with axes",
             {"Auto", "Beside", "Inside", "Off"}, figure.colour_bar);
  draw_axis_rows(workspace, &Figure::x, "X AXIS", boxes);
  draw_axis_rows(workspace, &Figure::y, "Y AXIS", boxes);
  if (figure.legend) draw_legend_rows(workspace.scene, boxes);
}

}  // namespace fieldscope
