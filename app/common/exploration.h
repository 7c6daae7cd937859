// What passes from the Explore panel to the explorer, on to the stage, and back in the next frame's readout.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

// In the workspace, from the keys and the panel.
struct ExploreControls {
  bool swap_planes = false;
  bool autopilot = false;
  bool is_orbit_key_held = false, is_zoom_key_held = false;
  int zoom_button = 0;  // 1 while the panel's button zooms in, and -1 while it zooms out.
};

struct PictureOrder {
  Scene scene;
  Size size;

  bool operator==(const PictureOrder&) const = default;
};

// From the explorer to the stage: all that is to be drawn in a frame.
struct FrameOrders {
  PictureOrder picture;  // The workspace's scene, as the aids change it.
  std::optional<PictureOrder> inset, scout;
  std::optional<PixelPoint> probe;  // Where to read the picture's spectrum.
};

// In the readout, from the explorer.
struct OrbitStatus {
  std::string fate;            // Empty if no orbit is shown.
  bool is_tracing = false;     // It needs more frames.
  bool holds_pointer = false;  // A drag moves its pin and not the view.
};

// A tiny picture of a recent view, by which the autopilot steers.
struct ScoutPicture {
  View view;
  Size size;
  std::vector<Rgba> pixels;
};

// In the readout, from the stage.
struct SidePictureStatus {
  unsigned inset_texture = 0;
  std::string inset_problem;
  std::optional<ScoutPicture> scout;  // Only in the frame that finished it.
  bool is_scout_refused = false;
};

}  // namespace fieldscope
