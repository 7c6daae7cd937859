#include "app/ui/layers/cloud_controls.h"

#include <format>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "app/ui/key_rows.h"
#include "app/ui/layers/fractal_controls.h"
#include "app/ui/palette_chooser.h"
#include "core/base/text.h"
#include "core/cloud/tone.h"

namespace fieldscope {
namespace {

// An empty box means automatic.
template <class Number>
void draw_optional_row(const char* label, const char* help, CloudLayer& layer, std::optional<Number>& value,
                       double in_use, ExactBoxes& boxes) {
  const Limits limits = limits_of(layer, &value);
  const float box_width = px(84);
  const std::string text = in_use < 1e7 ? number_text(in_use) : std::format("{:.4g}", in_use);
  ImGui::PushID(label);
  row(label, help);
  if (const auto dragged = key_slider("slider", in_use, limits, width_before(box_width))) value = Number(*dragged);
  ImGui::SameLine();
  const auto accept = [&](const std::string& typed) {
    if (trimmed(typed).empty()) return value.reset();
    value = std::is_integral_v<Number> ? Number(evaluate_count(typed, i64(limits.lowest), i64(limits.highest)))
                                       : Number(evaluate_number(typed, limits.lowest, limits.highest));
  };
  boxes.draw("box", value ? text : "", box_width, accept, text);
  ImGui::PopID();
}

void draw_escape_limits(CloudLayer& layer, ExactBoxes& boxes) {
  const u64 limit = layer.iterations_in_use();
  row("Limits", "With three, each colour counts the orbits that escape within its own");
  if (const auto choice = segments(std::array{"One", "Three colours"}, layer.has_three_limits() ? 1 : 0)) {
    layer.green = *choice == 1 ? std::optional(divide_up<u64>(limit, 10)) : std::nullopt;
    layer.blue = *choice == 1 ? std::optional(divide_up<u64>(limit, 50)) : std::nullopt;
  }
  const char* help = "Only orbits that escape within so many steps are counted";
  draw_optional_row(layer.has_three_limits() ? "Red" : "Iterations", help, layer, layer.iterations, double(limit),
                    boxes);
  if (layer.has_three_limits()) {
    draw_optional_row("Green", help, layer, layer.green, double(layer.green.value_or(limit)), boxes);
    draw_optional_row("Blue", help, layer, layer.blue, double(layer.blue.value_or(limit)), boxes);
  }
  row("Sampling", "Where orbits start. The picture is the same but for its grain.");
  constexpr std::array helps{"By importance once the view is small", "Evenly over the disc of radius 2",
                             "Mostly where they lead into the view"};
  const auto current = static_cast<int>(layer.sampling);
  layer.sampling = CloudSampling(segments(std::array{"Auto", "Even", "Aimed"}, current, helps).value_or(current));
}

void draw_counting(CloudLayer& layer, Inspection& inspection) {
  ExactBoxes& boxes = inspection.boxes;
  row("Visits of");
  constexpr std::array helps{"The orbits that escape, for c all over the disc of radius 2: a Buddhabrot",
                             "Orbits that have settled, for one c", "The settled values of re z, above each real c"};
  const auto current = static_cast<int>(layer.cloud);
  layer.cloud = CloudKind(segments(std::array{"Escape", "Attractor", "Diagram"}, current, helps).value_or(current));
  draw_optional_row("Orbits", "How many are started. More give a smoother picture; an empty box is automatic.", layer,
                    layer.points, double(layer.points.value_or(std::max<u64>(inspection.status.orbits, 1))), boxes);
  if (layer.cloud == CloudKind::escaping) return draw_escape_limits(layer, boxes);
  draw_optional_row("Settle", "The steps that an orbit takes before it is counted", layer, layer.settle,
                    double(layer.settle_in_use()), boxes);
  draw_optional_row("Iterations", "The steps that are counted", layer, layer.iterations,
                    double(layer.iterations_in_use()), boxes);
}

void draw_tone(CloudLayer& layer, Inspection& inspection) {
  if (!layer.has_three_limits()) {
    row("Palette");
    if (layer.gradient.empty()) {
      choose_palette(layer.palette);
    } else if (named_swatch("its own", cloud_colours({.gradient = layer.gradient}, 32), true, full_width())) {
      layer.gradient.clear();
    }
    if (!layer.gradient.empty()) tooltip("The scene's own gradient. Click to use a named palette instead.");
  }
  key_row("Exposure", "Each unit doubles the light", layer, layer.exposure, inspection.boxes);
  key_row("Contrast", "Below 1 it lifts the thin parts, and above 1 it hides them", layer, layer.contrast,
          inspection.boxes);
  row("Tone");
  if (toggle("Invert", layer.inverted, shared_width(2))) layer.inverted = !layer.inverted;
  tooltip("Run the colours backward, as ink on paper");
  ImGui::SameLine();
  ImGui::BeginDisabled(!layer.white && !inspection.status.white);
  if (toggle("Lock", layer.white.has_value(), full_width()))
    layer.white = layer.white ? std::nullopt : inspection.status.white;
  ImGui::EndDisabled();
  tooltip("Keep the brightness that each density has now, wherever the view moves");
}

void draw_cloud_program(CloudLayer& layer, Inspection& inspection) {
  LayerDrafts& drafts = inspection.drafts;
  const std::string start(naming_start(layer));
  row("Start", "The first z, or all state, as in x = 0.1; y = 0");
  drafts.start.draw("start", layer.start, "automatic", {}, [&](const std::string& typed) {
    CloudLayer changed = layer;
    changed.start = typed;
    check_names_in(naming_start(changed), LayerKind<CloudLayer>::formulas(changed));
  });
  drafts.start.draw_problems();
  if (layer.cloud == CloudKind::attractor)
    key_row("Spread", "How far from the start the orbits begin", layer, layer.spread, inspection.boxes);
  draw_turns(layer.turns, start, drafts.turns);
  row("Until", "A condition that ends an orbit in place of the bailout");
  drafts.until.draw("until", layer.until, "|z| > bailout", start);
  drafts.until.draw_problems();
  if (!layer.until.empty()) return;
  draw_optional_row("Bailout", "An orbit has escaped once |z| is above this", layer, layer.bailout,
                    layer.bailout_in_use(), inspection.boxes);
}

}  // namespace

const char* LayerControls<CloudLayer>::title(const CloudLayer& layer) {
  return std::array{"Buddhabrot", "Attractor", "Bifurcation diagram"}.at(static_cast<size_t>(layer.cloud));
}

std::vector<Light> LayerControls<CloudLayer>::swatch(const CloudLayer& layer) {
  if (layer.has_three_limits()) return {{0.7F, 0.05F, 0.03F}, {0.05F, 0.5F, 0.1F}, {0.03F, 0.1F, 0.8F}};
  return cloud_colours(layer, swatch_colours);
}

void LayerControls<CloudLayer>::draw_formula(CloudLayer& layer, Inspection& inspection) {
  inspection.drafts.map.draw("map", layer.formula, nullptr, std::string(naming_start(layer)));
}

void LayerControls<CloudLayer>::inspect(CloudLayer& layer, Inspection& inspection) {
  draw_counting(layer, inspection);
  if (folding_heading("LIGHT", true)) draw_tone(layer, inspection);
  if (folding_heading("PROGRAM", true)) draw_cloud_program(layer, inspection);
}

CloudLayer example_cloud(CloudKind kind, Scene& scene) {
  // From 0, every first visit is c itself, which shows as a disc.
  if (kind == CloudKind::escaping)
    return {.start = "c", .iterations = 5000, .green = 500, .blue = 50, .contrast = 1.25};
  if (kind == CloudKind::diagram) return {.cloud = kind, .formula = "c x (1 - x)"};
  // Other layers' sliders keep their values.
  const std::vector<std::string> in_use = parameters_in_use(scene);
  std::vector<std::string> terms;
  for (const auto& [name, value] : {std::pair("a", "1.4"), {"b", "-2.3"}, {"c", "2.4"}, {"d", "-2.1"}}) {
    const bool is_free = std::ranges::count(in_use, name) == 0;
    if (is_free) set_value(parameter_named(scene, name), Decimal::parse(value));
    terms.emplace_back(is_free ? name : value);
  }
  return {.cloud = kind,
          .formula = std::format("x' = sin({} y) - cos({} x)\ny' = sin({} x) - cos({} y)", terms[0], terms[1], terms[2],
                                 terms[3])};
}

}  // namespace fieldscope
