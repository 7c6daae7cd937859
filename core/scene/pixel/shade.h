// What picks a fractal's place on the palette. Files, options and panels all follow these tables.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

struct Choice {
  const char* name;  // In files and options. With a capital, it is the button's label.
  const char* help;
};

enum class Shade : u8 { smooth, histogram, stripes, trap, indexed };

// In the order of the enumerators.
constexpr Choice shade_choices[] = {{"smooth", "By how soon the orbit escapes, without bands"},
                                    {"histogram", "The same, spread so that each colour covers an equal area"},
                                    {"stripes", "By the average direction of the orbit's last points"},
                                    {"trap", "By how near the orbit comes to a shape"},
                                    {"indexed", "In flat bands of 256 colours, by the rules of a Fractint file"}};

// Such a shade's maths is in Study. The others need only the count, and theirs is in Shading.
FS_INLINE bool watches_orbit(Shade shade) { return shade == Shade::stripes || shade == Shade::trap; }

enum class TrapShape : u8 { point, circle, cross, image };

constexpr Choice trap_choices[] = {{"point", "The distance to the trap's centre"},
                                   {"circle", "The distance to a circle round the centre"},
                                   {"cross", "The distance to two lines through the centre"},
                                   {"image", "The brightness of the scene's image, laid round the centre"}};

}  // namespace fieldscope
