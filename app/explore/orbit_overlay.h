// The orbit of the point under the pointer, or of the pin, drawn over the picture with its fate in words.
#pragma once

#include "app/explore/pane.h"
#include "core/escape/single_orbit.h"

namespace fieldscope {

class OrbitOverlay {
 public:
  // Without a map there is no orbit.
  void update(Workspace& workspace, const Readout& readout, const std::shared_ptr<const IteratedMap>& map);
  const OrbitStatus& status() const { return status_; }
  void draw_path(const Pane& pane) const;
  void draw_fate(const Pane& pane) const;

 private:
  std::optional<SingleOrbit> orbit_;
  OrbitStatus status_;
  bool is_pinned_ = false;
};

}  // namespace fieldscope
