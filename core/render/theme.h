// The colours of everything in a picture that is not a layer.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

struct ThemeColours {
  Rgba background;
  Rgba ink;  // Axes and labels.

  bool operator==(const ThemeColours&) const = default;
};

inline ThemeColours theme_colours(Theme theme) {
  return theme == Theme::light ? ThemeColours{{252, 252, 250, 255}, {40, 44, 52, 255}}
                               : ThemeColours{{20, 22, 28, 255}, {214, 218, 226, 255}};
}

// On white, the ink is dark in either theme. Only exports can be transparent; elsewhere the theme's ground shows.
inline ThemeColours theme_colours(const Scene& scene) {
  const ThemeColours colours = scene.figure.background == Ground::white
                                   ? ThemeColours{{255, 255, 255, 255}, theme_colours(Theme::light).ink}
                                   : theme_colours(scene.theme);
  return {scene.figure.matte.value_or(colours.background), colours.ink};
}

}  // namespace fieldscope
