#include "app/cli/colouring_options.h"

#include <algorithm>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/scene/colour_presets.h"

namespace fieldscope {
namespace {

std::string colour_formula(const std::string& text, std::span<const ColourPreset> presets) {
  const std::string name = lower_case(trimmed(text));
  const auto preset = std::ranges::find(presets, name, &ColourPreset::name);
  if (name.empty()) throw BadInput("the formula is empty; 'none' removes one");
  return preset != presets.end() ? preset->formula : name == "none" ? "" : text;
}

}  // namespace

OptionGroup ColouringOptions::group() {
  using Text = const std::string&;
  const auto flag = [this](bool FractalColouring::* member) {
    return [=, this](Text text) { set(member, text == "on"); };
  };
  const auto of_relief = [this](double FractalColouring::* member, double highest) {
    return [=, this](Text text) {
      set(member, evaluate_number(text, 0, highest));
      set(&FractalColouring::relief, true);
    };
  };
  return {"Fractal colouring",
          {{"--shade", "KIND", "What picks the colour: " + listed(shade_choices, &Choice::name) + " (default smooth)",
            [this](Text text) { set(&FractalColouring::shade, Shade(index_of_name(text, names_in(shade_choices)))); }},
           {"--colour,--color", "F",
            "A formula for an escaping point's place on the palette, such as count/20 or mean(|z|), or one of: " +
                listed(outside_presets, &ColourPreset::name),
            [this](Text text) {
              set(&FractalColouring::outside, colour_formula(text, outside_presets));
              sets_formula_ = true;
            }},
           {"--inside", "F", "The same for the other points, or one of: " + listed(inside_presets, &ColourPreset::name),
            [this](Text text) {
              set(&FractalColouring::inside, colour_formula(text, inside_presets));
              sets_formula_ = true;
            }},
           {"--density", "D", "How much of the palette the picture takes (default 1)",
            [this](Text text) { set(&FractalColouring::density, evaluate_number(text, 0.01, 1000)); }},
           {"--cycle-length", "N|auto", "Iterations for each turn of the palette (default auto, fitted to the picture)",
            [this](Text text) {
              sets_cycle_ = lower_case(trimmed(text)) != "auto";
              set(&FractalColouring::cycle_length,
                  sets_cycle_ ? std::optional(u64(evaluate_count(text, 1, FractalColouring::max_cycle_length)))
                              : std::nullopt);
            }},
           {"--detail", "D", "How strongly a dense view shows its estimated distance (default 1)",
            [this](Text text) {
              set(&FractalColouring::detail, evaluate_number(text, 0, FractalColouring::max_detail));
              set(&FractalColouring::adaptive, true);
            }},
           {"--adaptive,!--no-adaptive", "", "Suit detail, filaments and stripes to how dense the view is (default on)",
            flag(&FractalColouring::adaptive)},
           {"--offset", "TURNS", "Shifts the palette (default 0)",
            [this](Text text) { set(&FractalColouring::offset, evaluate_number(text, -1000, 1000)); }},
           {"--filaments,!--no-filaments", "", "Draw the set's edge crisply, by its estimated distance",
            flag(&FractalColouring::filaments)},
           {"--relief,!--no-relief", "", "Light the picture as a landscape", flag(&FractalColouring::relief)},
           {"--relief-height", "H", "How steep that landscape is (default 1)",
            of_relief(&FractalColouring::relief_height, 100)},
           {"--gloss", "G", "How much it shines (default 1)", of_relief(&FractalColouring::gloss, 100)},
           {"--light-elevation", "DEG", "How high its light stands (default 45)",
            of_relief(&FractalColouring::light_elevation, 90)},
           {"--equipotentials,!--no-equipotentials", "", "Draw lines of equal smooth count",
            flag(&FractalColouring::equipotentials)},
           {"--periods,!--no-periods", "", "Colour the interior by the period of its cycle",
            flag(&FractalColouring::interior_by_period)}}};
}

Option ColouringOptions::lock_option() {
  return {"--lock-colours,!--no-lock-colours", "",
          "Keep the colour that each count has in the scene's view, wherever it moves",
          [this](const std::string& text) {
            locks_ = text == "on";
            changes_.emplace_back([drops = !locks_](FractalColouring& colouring) {
              if (drops) colouring.fit.reset();
            });
          }};
}

void ColouringOptions::apply(Scene& scene) const {
  if (changes_.empty()) return;
  auto* fractal = find_layer<FractalLayer>(scene);
  if (fractal == nullptr)
    throw BadInput("--shade and the other colouring options need a fractal, such as --mandelbrot");
  for (const auto& change : changes_) change(fractal->colouring);
  // A Fractint file's rules would otherwise hide it.
  if (sets_formula_ && fractal->colouring.shade == Shade::indexed) fractal->colouring.shade = Shade::smooth;
  if (sets_cycle_ && fractal->colouring.shade != Shade::smooth) throw BadInput("--cycle-length needs --shade smooth");
}

}  // namespace fieldscope
