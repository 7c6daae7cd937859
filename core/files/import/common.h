// What the importers share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope {

// Trimmed. Blank ones are kept, so that an index gives a line's number.
std::vector<std::string_view> lines_of(std::string_view text);

// Takes the absolute value of a number's parts, and then negates them: what makes a Burning Ship of a Mandelbrot set.
struct Fold {
  bool abs_x = false, abs_y = false, negate_x = false, negate_y = false;
};

// These take and give the text of a formula.
std::string folded(const std::string& value, Fold fold);
std::string raised(const std::string& value, u32 power);
std::string formula_text(const DecimalComplex& number);

// Every digit of a hardware number. A deep location lies in the map that the other program ran, rounding and all.
Decimal exactly(double number);

// Gives the layer maps that take turns. Throws BadInput if they are too many, or too long to run.
void set_maps(FractalLayer& layer, std::vector<std::string> maps);

inline constexpr u32 max_imported_power = 1000;

// A zoom of 1 shows a height of 4.
Decimal span_at_zoom(std::string_view zoom);

u64 read_iterations(std::string_view text);

// The nearest radius that a layer may have.
double usable_bailout(double radius, Warnings& warnings);

// Adds one warning that names them all, unless there are none.
void warn_of_losses(const std::vector<std::string>& lost, Warnings& warnings);

std::vector<GradientStop> evenly_spaced(const std::vector<Rgba>& colours);

}  // namespace fieldscope
