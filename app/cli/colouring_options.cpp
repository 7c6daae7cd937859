#include "app/cli/colouring_options.h"

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope {

OptionGroup ColouringOptions::group() {
  using Text = const std::string&;
  const auto flag = [this](bool FractalColouring::* member) {
    return [=, this](Text text) { set(member, text == "on"); };
  };
  return {"Fractal colouring",
          {{"--shade", "KIND", "What picks the colour: " + listed(shade_choices, &Choice::name) + " (default smooth)",
            [this](Text text) { set(&FractalColouring::shade, Shade(index_of_name(text, names_in(shade_choices)))); }},
           {"--density", "D", "How much of the palette the picture takes (default 1)",
            [this](Text text) { set(&FractalColouring::density, evaluate_number(text, 0.01, 1000)); }},
           {"--offset", "TURNS", "Shifts the palette (default 0)",
            [this](Text text) { set(&FractalColouring::offset, evaluate_number(text, -1000, 1000)); }},
           {"--filaments,!--no-filaments", "", "Draw the set's edge crisply, by its estimated distance",
            flag(&FractalColouring::filaments)},
           {"--relief,!--no-relief", "", "Light the picture as a landscape", flag(&FractalColouring::relief)},
           {"--periods,!--no-periods", "", "Colour the interior by the period of its cycle",
            flag(&FractalColouring::interior_by_period)}}};
}

void ColouringOptions::apply(Scene& scene) const {
  if (changes_.empty()) return;
  auto* fractal = find_layer<FractalLayer>(scene);
  if (fractal == nullptr)
    throw BadInput("--shade and the other colouring options need a fractal, such as --mandelbrot");
  for (const auto& change : changes_) change(fractal->colouring);
}

}  // namespace fieldscope
