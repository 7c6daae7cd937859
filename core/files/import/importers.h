// Other programs' locations and palettes. Each reader names what it leaves behind in `warnings`, and throws BadInput
// for a mistake or for a formula that it cannot express.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope {

// Kalles Fraktaler's .kfr.
Scene import_kalles(std::string_view text, Warnings& warnings);

// Fraktaler 3's .f3.toml.
bool is_fraktaler(const TomlNode& root);
Scene import_fraktaler(TomlNode& root, Warnings& warnings);

// XaoS's .xpf. Its view is a box that must fit the picture, so the span depends on the picture's shape.
Scene import_xaos(std::string_view text, Size picture, Warnings& warnings);

struct NamedGradient {
  std::string name;
  std::vector<GradientStop> stops;
};

// Fractint's .map.
std::vector<GradientStop> import_fractint_map(std::string_view text, Warnings& warnings);

// GIMP's .gpl.
std::vector<GradientStop> import_gimp_palette(std::string_view text);

// Ultra Fractal's .ugr: at least one gradient.
std::vector<NamedGradient> import_ultra_fractal(std::string_view text, Warnings& warnings);

// Throws BadInput if the text is any other file of Ultra Fractal's, which may look much like one that can be read.
void refuse_if_ultra_fractal(std::string_view text);

}  // namespace fieldscope
