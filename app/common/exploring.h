// The part of the workspace through which the Explore panel, the explorer and the frame loop speak to each other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

struct PictureOrder {
  Scene scene;
  Size size;

  bool operator==(const PictureOrder&) const = default;
};

// A tiny picture of a recent view, by which the autopilot steers.
struct Sighting {
  View view;
  Size size;
  std::vector<Rgba> pixels;
};

struct Exploring {
  // From the keys and the panel.
  bool swap_planes = false;
  bool autopilot = false;
  bool is_orbit_key_held = false, is_zoom_key_held = false;
  int zoom_button = 0;  // 1 while the panel's button zooms in, and -1 while it zooms out.

  // From the explorer.
  bool holds_pointer = false;  // A drag moves the pin and not the view.
  bool is_tracing = false;     // The orbit needs more frames.
  std::string orbit_fate;
  std::optional<double> stepped_bailout;
  std::optional<PictureOrder> inset, scout;

  // From the frame loop, which draws those two.
  unsigned inset_texture = 0;
  std::string inset_problem;
  std::optional<Sighting> sighting;
};

}  // namespace fieldscope
