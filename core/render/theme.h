// The colours of everything in a picture that is not a layer.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

struct ThemeColours {
  Rgba background;
  Rgba ink;  // Axes and labels.
};

inline ThemeColours theme_colours(Theme theme) {
  return theme == Theme::light ? ThemeColours{{252, 252, 250, 255}, {40, 44, 52, 255}}
                               : ThemeColours{{20, 22, 28, 255}, {214, 218, 226, 255}};
}

}  // namespace fieldscope
