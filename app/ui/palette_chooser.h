// Buttons that show a palette with its name, and open a list of all of them.
#pragma once

#include <span>
#include <string>

#include "app/ui/gradient_library.h"

namespace fieldscope {

// These fill the rest of the row.

// Of the palettes that run from low to high.
void choose_palette(std::string& palette);
// Of all the palettes, and of the user's own gradients.
void choose_colours(FractalColouring& colouring, GradientLibrary& library);

// Colours over their name, `width` wide. Returns whether it was clicked.
bool named_swatch(const std::string& name, std::span<const Light> colours, bool is_chosen, float width);

}  // namespace fieldscope
