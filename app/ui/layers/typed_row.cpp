#include "app/ui/layers/typed_row.h"

#include "app/ui/widgets.h"
#include "core/escape/critical_point.h"
#include "core/layers/kinds.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// It takes after the fractal that it will cover.
void become_map(Inspection& inspection) {
  TypedRow& row = inspection.drafts.row;
  FractalLayer map{.plane = Plane::mandelbrot, .formula = row.text};
  if (const FractalLayer* drawn = drawn_fractal(inspection.scene)) {
    map.plane = drawn->plane;
    map.c = drawn->c;
    map.colouring.palette = drawn->colouring.palette;
  }
  map.start = better_start(map.formula).value_or(map.start);
  row.waiting.reset();
  inspection.replacement = map;
}

void finish(Inspection& inspection) {
  inspection.drafts.row.waiting == Meaning::map ? become_map(inspection) : become_field(inspection);
}

void follow_typing(Inspection& inspection) {
  TypedRow& row = inspection.drafts.row;
  const auto* plot_before = std::get_if<PlotLayer>(&row.before);
  const bool was_lines = !fills_picture({row.before});
  if (row.text.empty()) return was_lines ? become_plot("", inspection) : become_field(inspection);
  const Meaning meaning = meaning_of(row.text);
  if (meaning == Meaning::relation || meaning == Meaning::geometry) return become_plot(row.text, inspection);
  if (!was_lines && parses_as(row.text, Dialect::field)) return become_field(inspection);
  if (meaning == Meaning::graph) return become_plot(as_graph(row.text), inspection);
  // A plot that came as a bare expression goes on meaning "= 0".
  if (plot_before != nullptr && is_real_expression(plot_before->formula) && is_real_expression(row.text)) {
    return become_plot(row.text, inspection);
  }
  row.waiting = meaning;
  row.formula = std::string(formula_of({row.before}));
  inspection.replacement = row.before;
}

}  // namespace

void become_field(Inspection& inspection) {
  TypedRow& row = inspection.drafts.row;
  row.waiting.reset();
  row.field.formula = row.formula = row.text;
  inspection.replacement = row.field;
}

void become_plot(const std::string& relation, Inspection& inspection) {
  TypedRow& row = inspection.drafts.row;
  row.waiting.reset();
  row.flow.formula = row.formula = relation;
  inspection.replacement = line_layer_for(relation, row.plot);
  if (auto* flow = std::get_if<FlowLayer>(&*inspection.replacement)) *flow = with_line_of(row.plot, row.flow);
}

void draw_typed_row(const LayerContent& layer, const std::string& formula, const char* hint, Inspection& inspection) {
  TypedRow& row = inspection.drafts.row;
  const bool is_changed_elsewhere = formula != row.formula;
  if (is_changed_elsewhere) {
    // What it borrows may change under a row that reads "x^2" for y = x^2.
    const std::string own(own_text(own_text(formula) == own_text(row.formula) ? row.text : formula));
    row.text = formula.substr(0, formula.size() - own_text(formula).size()) + own;
    row.formula = formula;
    row.waiting.reset();
  }
  const bool is_typed_in = row.box.draw("formula", row.text, hint);
  if (is_changed_elsewhere || row.box.was_opened()) row.before = layer;
  if (const auto* plot = std::get_if<PlotLayer>(&layer)) row.plot = *plot;
  if (const auto* curve = std::get_if<CurveLayer>(&layer)) row.plot = with_line_of(*curve, row.plot);
  if (const auto* flow = std::get_if<FlowLayer>(&layer)) {
    row.flow = *flow;
    row.plot = with_line_of(*flow, row.plot);
  }
  if (const auto* field = std::get_if<FieldLayer>(&layer)) row.field = *field;
  if (is_typed_in) follow_typing(inspection);
  if (row.waiting && row.box.was_entered() && !row.box.has_mistake()) finish(inspection);
}

void draw_typed_remarks(Inspection& inspection) {
  const TypedRow& row = inspection.drafts.row;
  row.box.draw_problems();
  if (!row.waiting || row.box.has_mistake()) return;
  const bool is_map = row.waiting == Meaning::map;
  if (!is_map && is_real_expression(row.text)) note("Go on with = or < for a curve, or:", look().dim);
  const ScopedFont font(nullptr, Look::small_size);
  if (ImGui::Button(is_map ? "Draw its fractal (Enter)" : "Show as a field (Enter)")) finish(inspection);
}

}  // namespace fieldscope
