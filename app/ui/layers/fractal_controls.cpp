#include "app/ui/layers/fractal_controls.h"

#include <algorithm>

#include "app/common/typed_values.h"
#include "app/ui/colouring_panel.h"
#include "app/ui/key_rows.h"
#include "app/ui/look.h"
#include "core/base/text.h"
#include "core/escape/critical_point.h"

namespace fieldscope {
namespace {

using Text = const std::string&;

void draw_constant(DecimalComplex& c, const Limits& limits, ExactBoxes& boxes) {
  row("c", "The map's constant, with any number of digits");
  boxes.draw("c", c.text(), full_width(), [&](Text text) {
    refuse_if_doubtful(doubt_about_comma(text, fractal_radius));
    c = evaluate_complex(text);
  });
  for (const auto& [label, part] : {std::pair("Real", &c.re), std::pair("Imaginary", &c.im)}) {
    row(label, "Hold Shift to drag finely");
    if (const auto value = key_slider(label, part->to_double(), limits, full_width())) {
      *part = Decimal::parse(number_text(*value));
    }
  }
}

void draw_iterations(std::optional<std::uint32_t>& limit, const Limits& limits, const LayerStatus& status,
                     ExactBoxes& boxes) {
  const std::uint32_t in_use = limit.value_or(std::max(status.iterations.value_or(1000), 1U));
  const float auto_width = px(44);
  row("Iterations", "How long an orbit is followed before it counts as trapped");
  const float slider_width = width_before(number_width() + ImGui::GetStyle().ItemSpacing.x + auto_width);
  if (const auto value = key_slider("iterations slider", in_use, limits, slider_width)) {
    limit = static_cast<std::uint32_t>(*value);
  }
  ImGui::SameLine();
  if (toggle("Auto", !limit, auto_width)) limit = limit ? std::nullopt : std::optional(in_use);
  tooltip("Choose the limit to suit the view");
  ImGui::SameLine();
  const auto accept = [&](Text text) {
    limit = trimmed(text).empty() ? std::nullopt : std::optional(evaluate_count(text, 1, FractalLayer::max_iterations));
  };
  boxes.draw("iterations", limit ? std::to_string(*limit) : "", number_width(), accept, std::to_string(in_use));
}

std::string start_for(const std::string& map, FoundStart& found) {
  if (found.map != map) found = {map, better_start(map)};
  return found.start.value_or(FractalLayer().start);
}

void draw_turns(FractalLayer& layer, std::vector<FormulaBox>& boxes) {
  boxes.resize(layer.turns.size(), FormulaBox(Dialect::map));
  for (size_t turn = 0; turn < layer.turns.size(); ++turn) {
    ImGui::PushID(static_cast<int>(turn));
    row("Then", "The map for the next step. After the last, the first has its turn again.");
    const bool is_removed = ImGui::Button("×");
    tooltip("Remove this map");
    ImGui::SameLine();
    boxes[turn].set_start(layer.start);
    boxes[turn].draw("turn", layer.turns[turn]);
    boxes[turn].draw_feedback();
    ImGui::PopID();
    if (!is_removed) continue;
    layer.turns.erase(layer.turns.begin() + std::ptrdiff_t(turn));
    boxes.clear();
    break;
  }
  if (layer.turns.size() + 1 >= FractalLayer::max_turns) return;
  row("Hybrid", "Several maps take turns");
  if (ImGui::Button("Add a map", {full_width(), 0})) layer.turns.emplace_back("(abs(x) + i abs(y))^2 + c");
}

void draw_bailout(std::optional<double>& bailout, const Limits& limits, ExactBoxes& boxes) {
  const double in_use = bailout.value_or(FractalLayer::usual_bailout);
  const float auto_width = px(44);
  ImGui::PushID("Bailout");
  row("Bailout", "An orbit has escaped once |z| is above this");
  const float slider_width = width_before(number_width() + ImGui::GetStyle().ItemSpacing.x + auto_width);
  if (const auto value = key_slider("slider", in_use, limits, slider_width)) bailout = value;
  ImGui::SameLine();
  if (toggle("Auto", !bailout, auto_width)) bailout = bailout ? std::nullopt : std::optional(in_use);
  tooltip("256, or none for a map like Newton's, whose orbits come back from far away");
  ImGui::SameLine();
  const auto accept = [&](Text text) {
    bailout =
        trimmed(text).empty() ? std::nullopt : std::optional(evaluate_number(text, limits.lowest, limits.highest));
  };
  boxes.draw("box", bailout ? number_text(*bailout, 7) : "", number_width(), accept, "auto");
  ImGui::PopID();
}

}  // namespace

void LayerControls<FractalLayer>::inspect(FractalLayer& layer, Inspection& inspection) {
  ExactBoxes& boxes = inspection.boxes;
  FormulaBox &map = inspection.drafts.map, &start = inspection.drafts.start;
  row("Map", "The next z, from z, c, zprev, iter, pixel and the start's names. Any other letter becomes a slider.");
  FoundStart& found = inspection.drafts.found_start;
  const bool start_follows_map =
      layer.turns.empty() && (layer.start == start_for(layer.formula, found) || layer.start == FractalLayer().start);
  map.set_start(layer.start);
  if (map.draw("map", layer.formula) && start_follows_map) layer.start = start_for(layer.formula, found);
  map.draw_feedback();
  draw_turns(layer, inspection.drafts.turns);
  if (layer.plane == Plane::julia) draw_constant(layer.c, limits_of(layer, &layer.c), boxes);
  row("Start", layer.plane == Plane::julia ? "First values of other state, as in w = 0. The pixel is the first z."
                                           : "The first z, which may depend on c, or all state, as in z = 0; w = c");
  start.draw("start", layer.start);
  start.draw_feedback();
  if (layer.plane == Plane::mandelbrot && layer.start == found.start)
    note(explain_better_start(layer.start), look().dim);
  draw_iterations(layer.iterations, limits_of(layer, &layer.iterations), inspection.status, boxes);
  if (layer.until.empty()) draw_bailout(layer.bailout, limits_of(layer, &layer.bailout), boxes);
  FormulaBox& until = inspection.drafts.until;
  row("Until", "A condition that ends an orbit in place of the bailout");
  until.set_start(layer.start);
  until.draw("until", layer.until, "|z| > bailout");
  until.draw_feedback();
  draw_colouring_panel(layer.colouring, inspection.scene.image.pixels != nullptr, boxes);
}

// A trap lies among the values of z, which only the Julia plane shows.
std::vector<LayerHandle> LayerControls<FractalLayer>::handles(FractalLayer& layer) {
  if (layer.plane != Plane::julia || layer.colouring.shade != Shade::trap) return {};
  OrbitTrap& trap = layer.colouring.trap;
  const auto move = [&trap](const DecimalComplex& to) {
    trap.x = to.re.to_double();
    trap.y = to.im.to_double();
  };
  return {{"trap", {Decimal::from_double(trap.x), Decimal::from_double(trap.y)}, move}};
}

}  // namespace fieldscope
