// Scenes to start from, and the defaults that suit each kind of layer.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "core/scene/scene.h"

namespace fieldscope {

struct Preset {
  std::string_view name;   // On the command line.
  std::string_view title;  // In the window.
  Scene scene;
};

// The first is what the program opens with.
std::span<const Preset> presets();

// Ignores letter case. Throws BadInput that lists the good names.
const Preset& find_preset(std::string_view name);

// A view that shows the whole of the scene's fractal, or else the middle of the plane.
View home_view(const Scene& scene);
// The same, but an image is fitted to a picture of this size.
View home_view(const Scene& scene, Size picture);

// Gives the scene the view, axes, grid and theme that suit its layers. The view is never turned or mirrored.
void use_default_look(Scene& scene);

// Of middling lightness, so that each reads on both themes.
inline constexpr std::array<Rgba, 6> plot_colours{{{52, 132, 228, 255},
                                                   {226, 76, 84, 255},
                                                   {46, 164, 104, 255},
                                                   {232, 142, 32, 255},
                                                   {156, 102, 222, 255},
                                                   {28, 168, 184, 255}}};

// A colour that stands out from the scene's other plots and from what lies under them.
Rgba new_plot_colour(const Scene& scene);

// A plot over a picture starts white, and needs another colour if the ground turns white.
bool has_white_ground(const Scene& scene);
void recolour_white_plots(Scene& scene);

}  // namespace fieldscope
