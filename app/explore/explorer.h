// Carries out the workspace's aids in each frame: the inset, the orbit, the stepped limit and all steady motion.
#pragma once

#include <memory>

#include "app/explore/inset.h"
#include "app/explore/orbit_overlay.h"
#include "app/explore/steady_motion.h"
#include "core/escape/map_graph.h"

namespace fieldscope {

class Explorer {
 public:
  // After the panels and the view's own motion, `seconds` after the last frame.
  FrameOrders update(Workspace& workspace, const Readout& readout, double seconds);
  const OrbitStatus& orbit_status() const { return orbit_.status(); }
  // Over the picture, once the inset is painted.
  void draw(const Workspace& workspace, const Readout& readout) const;

 private:
  void match_map(const FractalLayer& fractal, const std::vector<Parameter>& parameters);

  std::optional<MapText> mapped_;
  std::shared_ptr<const IteratedMap> map_;  // Null if the layer cannot be iterated.
  Inset inset_;
  OrbitOverlay orbit_;
  Autopilot autopilot_;
};

}  // namespace fieldscope
