// The blend modes of W3C's Compositing and Blending Level 1, on sRGB values, and the kernels that stack layers by them.
#pragma once

#include "core/math/colour.h"
#include "core/scene/pixel/blend_mode.h"

namespace fieldscope {

FS_INLINE float luminosity_of(Levels colour) { return 0.3F * colour.r + 0.59F * colour.g + 0.11F * colour.b; }
FS_INLINE float lowest_of(Levels colour) { return lesser(colour.r, lesser(colour.g, colour.b)); }
FS_INLINE float highest_of(Levels colour) { return greater(colour.r, greater(colour.g, colour.b)); }

// Takes the level `from` to `to`, and scales the others' distances from it.
FS_INLINE Levels rescaled(Levels colour, float from, float to, float scale) {
  return {to + (colour.r - from) * scale, to + (colour.g - from) * scale, to + (colour.b - from) * scale, colour.a};
}

// A colour that would leave the gamut goes toward grey until it fits.
FS_INLINE Levels with_luminosity(Levels colour, float wanted) {
  const float own = luminosity_of(colour), down = own - lowest_of(colour), up = highest_of(colour) - own;
  wanted = clamped(wanted, 0.0F, 1.0F);
  return rescaled(colour, own, wanted, down > wanted ? wanted / down : up > 1 - wanted ? (1 - wanted) / up : 1);
}

FS_INLINE Levels with_saturation_of(Levels model, Levels colour) {
  const float own = highest_of(colour) - lowest_of(colour);
  return rescaled(colour, lowest_of(colour), 0, own > 0 ? (highest_of(model) - lowest_of(model)) / own : 0);
}

FS_INLINE float overlaid(float under, float over) {
  return under <= 0.5F ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
}

FS_INLINE float softly_lit(float under, float over) {
  const float lightest = under <= 0.25F ? ((16 * under - 12) * under + 4) * under : sqrtf(under);
  return under + (2 * over - 1) * (over <= 0.5F ? under * (1 - under) : lightest - under);
}

// Neither colour is premultiplied, and their opacities play no part.
FS_INLINE Levels blended_colour(BlendMode mode, Levels under, Levels over) {
  const auto each = [&](auto rule) {
    return Levels{rule(under.r, over.r), rule(under.g, over.g), rule(under.b, over.b), 1};
  };
  switch (mode) {
    case BlendMode::normal: break;
    case BlendMode::multiply: return each([](float a, float b) { return a * b; });
    case BlendMode::screen: return each([](float a, float b) { return a + b - a * b; });
    case BlendMode::overlay: return each([](float a, float b) { return overlaid(a, b); });
    case BlendMode::soft_light: return each([](float a, float b) { return softly_lit(a, b); });
    case BlendMode::add: return each([](float a, float b) { return lesser(a + b, 1.0F); });
    case BlendMode::difference: return each([](float a, float b) { return fabsf(a - b); });
    case BlendMode::hue: return with_luminosity(with_saturation_of(under, over), luminosity_of(under));
    case BlendMode::colour: return with_luminosity(over, luminosity_of(under));
    case BlendMode::luminosity: return with_luminosity(under, luminosity_of(over));
  }
  return over;
}

FS_INLINE Levels without_premultiplying(Levels colour) {
  return colour.a > 0 && colour.a < 1 ? rescaled(colour, 0, 0, 1 / colour.a) : colour;
}

// A layer that has been painted alone. One that fills the picture is not premultiplied; ink is.
struct LayerSheet {
  Canvas canvas;
  bool is_premultiplied;

  FS_INLINE Levels colour_at(int x, int y) const {
    const Levels stored = levels_at(canvas, x, y);
    return is_premultiplied ? without_premultiplying(stored) : stored;
  }
};

// Lays a sheet on a premultiplied canvas.
struct BlendSheet {
  Canvas canvas;
  LayerSheet sheet;
  BlendMode mode;
  float opacity;

  FS_INLINE void operator()(int x, int y) const {
    const Rgba stored = sheet.canvas.at(x, y);
    if (canvas.deep == nullptr) {
      if (stored.a == 0) return;
      if (stored.a == 255 && opacity == 1 && mode == BlendMode::normal) {
        canvas.at(x, y) = stored;
        return;
      }
    }
    const Levels over = sheet.colour_at(x, y), under = levels_at(canvas, x, y);
    const Levels both = blended_colour(mode, without_premultiplying(under), over);
    // The shares of the pixel where only the sheet is, where both are, and where the sheet is not.
    const float cover = over.a * opacity, alone = cover * (1 - under.a), shared = cover * under.a, rest = 1 - cover;
    put_levels(canvas, x, y,
               {alone * over.r + shared * both.r + rest * under.r, alone * over.g + shared * both.g + rest * under.g,
                alone * over.b + shared * both.b + rest * under.b, cover + rest * under.a});
  }
};

// Thins a sheet where its mask is bare or, for a mask that fills the picture, dark.
struct MaskSheet {
  LayerSheet sheet, mask;
  float strength;

  FS_INLINE void operator()(int x, int y) const {
    const Levels model = levels_at(mask.canvas, x, y);
    const float kept = 1 - strength * (1 - model.a * (mask.is_premultiplied ? 1 : luminosity_of(model)));
    Levels colour = levels_at(sheet.canvas, x, y);
    if (sheet.is_premultiplied) colour = rescaled(colour, 0, 0, kept);
    colour.a *= kept;
    put_levels(sheet.canvas, x, y, colour);
  }
};

}  // namespace fieldscope
