// The colours of a complex number's argument.
#pragma once

#include "core/render/palette.h"

namespace fieldscope {

// Red on the positive reals, then yellow, green, cyan, blue and magenta.
inline const Palette hue_wheel{"",
                               true,
                               {0xf0524f, 0xf58a3a, 0xe8c53a, 0xa3cf45, 0x46c673, 0x25c2ae, 0x2db7de, 0x4a95f0,
                                0x7577f2, 0xa865e6, 0xd358c4, 0xec5090}};

// Only a cyclic palette can go once round.
inline const Palette* hues_for(const Palette* palette) { return palette->cyclic ? palette : &hue_wheel; }

}  // namespace fieldscope
