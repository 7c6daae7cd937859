#include "app/ui/colouring_panel.h"

#include <array>
#include <cctype>

#include "app/ui/icons.h"
#include "app/ui/key_rows.h"
#include "app/ui/palette_chooser.h"
#include "core/scene/smooth_colouring.h"

namespace fieldscope {
namespace {

constexpr double usual_cycle_speed = 0.1;

template <class Enum>
void choose(Enum& value, std::span<const Choice> choices) {
  std::vector<std::string> names;
  std::vector<const char*> labels, helps;
  names.reserve(choices.size());
  for (const Choice& choice : choices) {
    labels.push_back(names.emplace_back(char(std::toupper(choice.name[0])) + std::string(choice.name + 1)).c_str());
    helps.push_back(choice.help);
  }
  if (const auto chosen = segments(labels, static_cast<int>(value), helps)) value = static_cast<Enum>(*chosen);
}

void draw_trap(OrbitTrap& trap, bool has_image, ExactBoxes& boxes) {
  ImGui::PushID("trap");
  row("Shape");
  choose(trap.shape, std::span(trap_choices).first(std::size(trap_choices) - (has_image ? 0 : 1)));
  key_row("Trap x", "The trap's centre", trap, trap.x, boxes);
  key_row("Trap y", "The trap's centre", trap, trap.y, boxes);
  if (trap.shape == TrapShape::circle || trap.shape == TrapShape::image) {
    key_row("Radius", "Of the circle; half the height of the image", trap, trap.radius, boxes);
  }
  ImGui::PopID();
}

void draw_effects(FractalColouring& colouring, ExactBoxes& boxes) {
  const auto effect = [&](const char* label, bool& on, const char* help) {
    if (toggle(label, on, 0)) on = !on;
    tooltip(help);
  };
  effect("Filaments", colouring.filaments, "Draw the set's edge crisply, by its estimated distance");
  ImGui::SameLine(0, px(16));
  effect("Relief", colouring.relief, "Light the picture as a landscape");
  ImGui::SameLine(0, px(16));
  effect("Periods", colouring.interior_by_period, "Colour the interior by the period of its cycle");
  effect("Adaptive", colouring.adaptive, "Suit detail, filaments and stripes to how dense the view is");
  ImGui::SameLine(0, px(16));
  effect("Equipotentials", colouring.equipotentials, "Draw lines of equal smooth count");
  if (colouring.adaptive && colouring.shade != Shade::histogram) {
    key_row("Detail", "How strongly a dense view shows its estimated distance", colouring, colouring.detail, boxes);
  }
  if (!colouring.relief) return;
  key_row("Light", "Where it comes from, in degrees anticlockwise from the right", colouring, colouring.light_degrees,
          boxes);
  key_row("Elevation", "How high the light stands, in degrees", colouring, colouring.light_elevation, boxes);
  key_row("Height", "How steep the landscape is", colouring, colouring.relief_height, boxes);
  key_row("Gloss", "How much it shines", colouring, colouring.gloss, boxes);
}

void draw_cycling(FractalColouring& colouring, ExactBoxes& boxes) {
  double& speed = colouring.cycle_speed;
  row("Cycle", "Turns of the palette a second, in the window and in videos");
  if (icon_button(speed == 0 ? Icon::play : Icon::pause, speed == 0 ? "Cycle the colours" : "Stop cycling"))
    speed = speed == 0 ? usual_cycle_speed : 0;
  ImGui::SameLine();
  ImGui::PushID("speed");
  speed = slider_and_box(speed, limits_of(colouring, &speed), boxes);
  ImGui::PopID();
}

// What decides a count's place on the palette.
void draw_scale(FractalColouring& colouring, const std::optional<ColourFit>& fit, ExactBoxes& boxes) {
  enum Scale { fitted, locked, fixed };
  const bool may_be_fixed = colouring.shade == Shade::smooth;
  const Scale scale = may_be_fixed && colouring.cycle_length ? fixed : colouring.fit ? locked : fitted;
  constexpr std::array labels{"Fitted", "Locked", "Fixed"};
  constexpr std::array helps{"The palette follows the counts that are in view",
                             "Each count keeps the colour that it has now, wherever the view moves",
                             "The palette turns once in a fixed number of iterations"};
  const size_t offered = may_be_fixed ? 3 : 2;
  row("Scale");
  if (const auto chosen = segments(std::span(labels).first(offered), scale, std::span(helps).first(offered))) {
    constexpr double least_first_length = 16;
    const double range = std::clamp<double>(fit ? fit->counts.back() - fit->counts[0] : 0, least_first_length,
                                            FractalColouring::max_cycle_length);
    colouring.cycle_length = *chosen == fixed ? std::optional(u64(range)) : std::nullopt;
    colouring.fit = *chosen == locked ? fit : std::nullopt;
  }
  if (!may_be_fixed || !colouring.cycle_length) {
    return key_row("Density", "How often the palette repeats", colouring, colouring.density, boxes);
  }
  ImGui::PushID("length");
  row("Length", "Iterations for each turn of the palette");
  const Limits limits = limits_of(colouring, &colouring.cycle_length);
  colouring.cycle_length = std::llround(slider_and_box(double(*colouring.cycle_length), limits, boxes));
  ImGui::PopID();
}

void draw_shading(FractalColouring& colouring, const LayerStatus& status, bool has_image, ExactBoxes& boxes) {
  choose(colouring.shade, std::span(shade_choices).first(static_cast<size_t>(Shade::indexed)));
  if (!colouring.outside.empty()) note("With a formula, this acts only through “level”.", look().dim);
  if (colouring.shade == Shade::trap) draw_trap(colouring.trap, has_image, boxes);
  if (colouring.shade == Shade::stripes) {
    key_row("Stripes", "How many there are round each feature", colouring, colouring.stripe_density, boxes);
  }
  draw_effects(colouring, boxes);
  draw_scale(colouring, status.fit, boxes);
}

}  // namespace

void ColouringPanel::draw(FractalLayer& layer, const LayerStatus& status, bool has_image, ExactBoxes& boxes) {
  FractalColouring& colouring = layer.colouring;
  heading("COLOURS");
  if (colouring.shade == Shade::indexed) {
    if (primary_button("Use smooth colouring", full_width())) use_smooth_colouring(layer);
    tooltip("In place of Fractint's bands of 256 colours. Ctrl+Z goes back.");
  }
  const FractalColouring before = colouring;
  row("Palette");
  choose_colours(colouring, library_);
  editor_.draw(colouring, library_, boxes);
  if (colouring != before) colouring.rainbow_basins = false;  // Or the choice would not show.
  if (colouring.shade != Shade::indexed) draw_shading(colouring, status, has_image, boxes);
  key_row("Offset", "Shifts the colours along the palette", colouring, colouring.offset, boxes);
  draw_cycling(colouring, boxes);
  if (colouring.shade == Shade::indexed) return;
  heading("COLOURING FORMULAS");
  formulas_.draw(colouring);
  key_row("Fill", "The opacity of the inside", colouring, colouring.inside_opacity, boxes);
}

}  // namespace fieldscope
