#include "app/ui/layers/fractal_controls.h"

#include <algorithm>

#include "app/common/typed_values.h"
#include "app/ui/icons.h"
#include "app/ui/key_rows.h"
#include "app/ui/layers/typed_row.h"
#include "app/ui/look.h"
#include "core/base/text.h"
#include "core/escape/critical_point.h"
#include "core/formula/shared_formula.h"
#include "core/layers/fractal.h"
#include "core/render/palette.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"

namespace fieldscope {
namespace {

using Text = const std::string&;

// A longer map is cramped in its row, and gets a second box.
constexpr size_t longest_map_in_a_row = 80;

struct AutomaticRow {
  const char *label, *help, *automatic_help;
  double in_use;
  std::string hint;
};

// An empty box means automatic.
template <class Number>
void draw_automatic(const AutomaticRow& about, FractalLayer& layer, std::optional<Number>& value, ExactBoxes& boxes) {
  const Limits limits = limits_of(layer, &value);
  const float box_width = px(64);
  ImGui::PushID(about.label);
  row(about.label, about.help);
  const float slider_width = width_before(box_width + ImGui::GetStyle().ItemSpacing.x + toggle_width("Auto"));
  if (const auto dragged = key_slider("slider", about.in_use, limits, slider_width)) value = Number(*dragged);
  ImGui::SameLine();
  const auto accept = [&](Text text) {
    if (trimmed(text).empty()) return value.reset();
    value = Number(std::is_integral_v<Number> ? evaluate_count(text, 1, FractalLayer::max_iterations)
                                              : evaluate_number(text, limits.lowest, limits.highest));
  };
  boxes.draw("box", value ? number_text(double(*value), std::is_integral_v<Number> ? 16 : 10) : "", box_width, accept,
             about.hint);
  ImGui::SameLine();
  if (toggle("Auto", !value, 0)) value = value ? std::nullopt : std::optional(Number(about.in_use));
  tooltip(about.automatic_help);
  ImGui::PopID();
}

void draw_limits(FractalLayer& layer, Inspection& inspection) {
  const u64 limit = layer.iterations.value_or(std::max<u64>(inspection.status.iterations.value_or(1000), 1));
  draw_automatic({"Iterations", "How long an orbit is followed before it counts as trapped",
                  "Choose the limit to suit the view", double(limit), std::to_string(limit)},
                 layer, layer.iterations, inspection.boxes);
  if (!layer.until.empty()) return;
  draw_automatic({"Bailout", "An orbit has escaped once |z| is above this",
                  "256, or none for a map like Newton's, whose orbits come back from far away",
                  layer.bailout.value_or(FractalLayer::usual_bailout), "auto"},
                 layer, layer.bailout, inspection.boxes);
}

std::string start_for(const std::string& map, FoundStart& found) {
  if (found.map != map) found = {map, better_start(map)};
  return found.start.value_or(FractalLayer().start);
}

// A start that the user has not chosen follows the map.
void set_map(FractalLayer& layer, const std::string& map, FoundStart& found) {
  const bool follows =
      layer.turns.empty() && (layer.start == FractalLayer().start || layer.start == start_for(layer.formula, found));
  layer.formula = map;
  if (follows) layer.start = start_for(map, found);
}

void plot_instead(Inspection& inspection) {
  LayerDrafts& drafts = inspection.drafts;
  drafts.row.text = drafts.map.typed();
  drafts.row.before = PlotLayer();
  if (const auto curve = as_curve(drafts.row.text)) become_plot(*curve, inspection);
}

void draw_start(FractalLayer& layer, LayerDrafts& drafts) {
  row("Start", layer.plane == Plane::julia ? "First values of other state, as in w = 0. The pixel is the first z."
                                           : "The first z, which may depend on c, or all state, as in z = 0; w = c");
  drafts.start.draw("start", layer.start, nullptr, {},
                    [&](const std::string& start) { check_names_in(start, LayerKind<FractalLayer>::formulas(layer)); });
  if (layer.start == FractalLayer().start) return drafts.start.draw_problems();
  drafts.start.draw_feedback();
  if (layer.plane == Plane::mandelbrot && !names_state(layer.start) &&
      layer.start == start_for(layer.formula, drafts.found_start)) {
    note(explain_better_start(layer.start), look().dim);
  }
}

void draw_program(FractalLayer& layer, LayerDrafts& drafts) {
  draw_start(layer, drafts);
  if (layer.formula.size() > longest_map_in_a_row || drafts.long_map.is_open()) {
    row("Map", "The next z, from z, c, zprev, iter, pixel and the start's names. Any other letter becomes a slider.");
    std::string map = layer.formula;
    if (drafts.long_map.draw("map", map, nullptr, layer.start)) set_map(layer, map, drafts.found_start);
    drafts.long_map.draw_problems();
  }
  draw_turns(layer.turns, layer.start, drafts.turns);
  row("Until", "A condition that ends an orbit in place of the bailout, such as |z - zprev| < 1e-6");
  drafts.until.draw("until", layer.until, "|z| > bailout", layer.start);
  drafts.until.draw_feedback();
}

void draw_rays(FractalLayer& layer, ExactBoxes& boxes) {
  heading("EXTERNAL RAYS");
  row("Angles", "Of rays of z^2+c, in turns. Binary digits that repeat go in brackets: .0(01)");
  boxes.draw(
      "rays", listed(layer.rays), full_width(), [&](Text text) { layer.rays = read_angles(text); }, "such as 1/3, 2/3");
}

}  // namespace

void check_names_in(std::string_view start, const std::vector<LayerFormula>& formulas) {
  try {
    for (const LayerFormula& formula : formulas)
      shared_formula(formula.text, formula.dialect, formula.dialect == Dialect::start ? "" : start);
  } catch (const FormulaError& error) {
    throw FormulaError(std::string("change the map or the stop test first; with this start, ") + error.what(), 0, 0);
  }
}

void draw_turns(std::vector<std::string>& turns, std::string_view start, std::vector<FormulaBox>& boxes) {
  boxes.resize(turns.size(), FormulaBox(Dialect::map, FormulaBox::Place::list));
  for (size_t turn = 0; turn < turns.size(); ++turn) {
    ImGui::PushID(static_cast<int>(turn));
    row("Then", "The map for the next step. After the last, the first has its turn again.");
    boxes[turn].draw("turn", turns[turn], nullptr, start);
    align_right(ImGui::GetFrameHeight());
    const bool is_removed = icon_button(Icon::remove, "Remove this map");
    boxes[turn].draw_problems();
    ImGui::PopID();
    if (!is_removed) continue;
    turns.erase(turns.begin() + std::ptrdiff_t(turn));
    boxes.clear();
    break;
  }
  if (turns.size() + 1 >= FractalLayer::max_turns) return;
  row("Hybrid", "Several maps take turns");
  if (ImGui::Button("Add a map to take turns", {full_width(), 0})) turns.emplace_back("(|re(z)|+i|im(z)|)^2+c");
}

std::vector<Light> LayerControls<FractalLayer>::swatch(const FractalLayer& layer) {
  return sample_colouring(layer.colouring, swatch_colours);
}

// A newcomer types a curve into the only row that there is. The fractal stays as it was meanwhile.
void LayerControls<FractalLayer>::draw_formula(FractalLayer& layer, Inspection& inspection) {
  if (&source_of(inspection.scene, layer) != &layer) {
    ImGui::AlignTextToFramePadding();
    return ImGui::Text("Linked: %s", colouring_name(layer.colouring).c_str());
  }
  FormulaBox& box = inspection.drafts.map;
  TypedRow& row = inspection.drafts.row;
  if (layer.formula != row.formula) {
    row.text = layer.formula;
    row.waiting.reset();
  }
  const std::string typed = box.typed();
  const bool was_open = box.is_open();
  box.draw("map", row.text, nullptr, layer.start);
  if (box.was_opened()) row.before = layer;
  if ((was_open || box.is_open()) && box.typed() != typed) {
    row.waiting = as_curve(box.typed()) ? std::optional(Meaning::relation) : std::nullopt;
    const auto* before = std::get_if<FractalLayer>(&row.before);
    if (row.waiting && before != nullptr) layer = *before;
  }
  if (!row.waiting && !box.has_mistake() && row.text != layer.formula)
    set_map(layer, row.text, inspection.drafts.found_start);
  row.formula = layer.formula;
  if (row.waiting && box.was_entered()) plot_instead(inspection);
}

void LayerControls<FractalLayer>::draw_remarks(FractalLayer& /*layer*/, Inspection& inspection) {
  if (!inspection.drafts.row.waiting) return inspection.drafts.map.draw_problems();
  const ScopedFont font(nullptr, Look::small_size);
  if (ImGui::Button("Plot it in the fractal's place (Enter)")) plot_instead(inspection);
}

void LayerControls<FractalLayer>::inspect(FractalLayer& layer, Inspection& inspection) {
  if (layers_of<FractalLayer>(inspection.scene).front() != &layer) {
    heading("ORBITS");
    if (toggle("Linked to the previous fractal", layer.is_linked, 0)) {
      follow_links(inspection.scene);
      layer.is_linked = !layer.is_linked;
    }
    tooltip("Take its map, c and limits, and so be another colouring of the same orbits");
  }
  if (&source_of(inspection.scene, layer) == &layer) {
    draw_limits(layer, inspection);
    if (folding_heading("PROGRAM", true)) draw_program(layer, inspection.drafts);
  }
  ImGui::Spacing();
  inspection.drafts.colouring.draw(layer, inspection.status, inspection.scene.image.pixels != nullptr,
                                   inspection.boxes);
  draw_rays(layer, inspection.boxes);
}

// A trap lies among the values of z, which only the Julia plane shows.
std::vector<LayerHandle> LayerControls<FractalLayer>::handles(FractalLayer& layer, Scene& scene, Size picture) {
  if (layer.plane != Plane::julia || layer.colouring.shade != Shade::trap) return {};
  OrbitTrap& trap = layer.colouring.trap;
  const auto move = [&trap, &scene, picture](PixelPoint place) {
    const DecimalComplex to = point_at(scene.view, picture, place);
    trap.x = to.re.to_double();
    trap.y = to.im.to_double();
  };
  return {{pixel_of(scene.view, picture, {Decimal::from_double(trap.x), Decimal::from_double(trap.y)}), move}};
}

}  // namespace fieldscope
