// The colour of a complex value, in fields and in images.
#pragma once

#include "core/math/colour.h"

namespace fieldscope {

// A complex value in a form that cannot overflow.
struct PolarValue {
  float octaves;  // log2 of the modulus.
  float turns;    // The argument, from -1/2 to 1/2.
};

constexpr int field_palette_size = 1024;
// A field's brightness steps about this at each doubling of the modulus.
constexpr float mean_shade = 0.93F;

// A share of the way along a palette, and between its entries: their steps would show in 16 bits.
FS_INLINE Light fine_colour(const Light* palette, float share) {
  const float place = share * (field_palette_size - 1);
  const int before = lesser(int(place), field_palette_size - 2);
  return mix(palette[before], palette[before + 1], place - float(before));
}

// The hue is the argument. Zeros are black and poles white.
FS_INLINE Light domain_colour(PolarValue value, const Light* palette, bool is_fine = false) {
  constexpr float half_shade_octaves = 4.5F;
  const float place = (value.turns + 1) * field_palette_size;
  const auto entry = [&](float whole) { return palette[int(whole) % field_palette_size]; };
  const Light hue = is_fine ? mix(entry(place), entry(floorf(place) + 1), place - floorf(place)) : entry(rintf(place));
  const float squared = value.octaves * value.octaves,
              shade = squared / (squared + half_shade_octaves * half_shade_octaves);
  return value.octaves < 0 ? hue * ((1 - 0.92F * shade) * (1 - 0.92F * shade)) : mix(hue, {1, 1, 1}, shade * shade);
}

}  // namespace fieldscope
