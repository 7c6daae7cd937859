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

// The hue is the argument. Zeros are black and poles white.
FS_INLINE Light domain_colour(PolarValue value, const Light* palette) {
  constexpr float half_shade_octaves = 4.5F;
  const Light hue = palette[int(rintf((value.turns + 1) * field_palette_size)) % field_palette_size];
  const float squared = value.octaves * value.octaves,
              shade = squared / (squared + half_shade_octaves * half_shade_octaves);
  return value.octaves < 0 ? hue * ((1 - 0.92F * shade) * (1 - 0.92F * shade)) : mix(hue, {1, 1, 1}, shade * shade);
}

}  // namespace fieldscope
