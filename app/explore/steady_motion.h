// What moves for as long as it is switched on: a held zoom, the autopilot, c on its path, and cycling colours.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

// Whether any of them needs frames.
bool is_in_steady_motion(const Workspace& workspace);

void zoom_while_held(Workspace& workspace, double seconds);
void cycle_colours(Workspace& workspace, double seconds);

// The point that many turns further anticlockwise. A c that is off the cardioid first joins it nearby.
DecimalComplex along(PathOfC path, const DecimalComplex& c, double turns);

// The scene bare, and in plain colours whose contrast comes from its shape alone.
PictureOrder scout_order(const Scene& whole, Size picture);

// Where the picture has most fine detail, with a liking for places near `heading`. Nothing if it is all smooth.
std::optional<PixelPoint> most_detailed_place(const ScoutPicture& scout, PixelPoint heading);

class Autopilot {
 public:
  // Switches itself off when anything else moves the view, or when no detail is left.
  void steer(Workspace& workspace, const SidePictureStatus& pictures, double seconds);

 private:
  void aim(Workspace& workspace, const ScoutPicture& scout);

  std::optional<View> left_at_;
  std::optional<DecimalComplex> target_;
  PixelPoint anchor_;
  double speed_ = 0;  // In octaves a second.
  double log2_span_seen_ = 0;
};

}  // namespace fieldscope
