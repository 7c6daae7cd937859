// The built-in palettes, sampled into tables for kernels.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/scene/colouring.h"

namespace fieldscope {

struct Palette {
  std::string_view name;
  bool cyclic;                     // Joins up end to start. The others run from low to high, and suit fields.
  std::vector<u32> stops;          // 0xRRGGBB, evenly spaced.
  bool colour_blind_safe = false;  // It varies in lightness and from blue to yellow, never from red to green alone.
  bool perceptual = false;         // Its lightness rises evenly, so equal steps in value look equal.
};

std::span<const Palette> palettes();

// Ignores letter case. Throws BadInput that lists the good names.
const Palette& find_palette(std::string_view name);

// `count` colours from the first stop to the last, or once round a cyclic palette, blended smoothly in Oklab.
std::vector<Light> sample_palette(const Palette& palette, int count);

// `count` colours that join up end to start: a palette that is not cyclic runs up and back down.
std::vector<Light> sample_palette_cycle(const Palette& palette, int count);

// The same from a colouring's gradient, or else from its named palette.
std::vector<Light> sample_colouring(const FractalColouring& colouring, int count);
std::vector<float> sample_opacities(const FractalColouring& colouring, int count);

// Blends in Oklab, as a gradient does between two stops, and opacity in a straight line.
Rgba oklab_mix(Rgba from, Rgba to, float share);

// Stops that look like the palette's cycle, to start editing from.
std::vector<GradientStop> gradient_of(const Palette& palette);

}  // namespace fieldscope
