// Everything but the map that a cloud's counts depend on, with nothing left automatic.
#pragma once

#include <array>
#include <vector>

#include "core/cloud/cloud_map.h"
#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

struct CloudPlan {
  // Throws BadInput if it is past the limits.
  CloudPlan(const CloudLayer& cloud, const CloudMap& map, const Scene& scene, Size picture,
            const RenderOptions& options, const BackendInfo& device);

  int planes() const { return has_three_limits ? 3 : 1; }
  // How many planes hold the orbits that escape within this channel's limit.
  int planes_of(int channel) const;
  std::array<u32, 3> sorted_limits() const;

  double pixel_area() const;
  // From the centre to a corner.
  double view_radius() const;
  // The least and the greatest x in a part of the whole picture.
  std::array<double, 2> extent_of(const Box& part) const;
  bool is_past_precision() const;

  template <class Real>
  CloudFrame<Real> frame() const;
  template <class Real>
  Strata<Real> strata() const;

  bool operator==(const CloudPlan&) const = default;

  Tile tile;                  // The part may be all of the picture.
  std::vector<u64> uniforms;  // The bits of each part, so that a NaN equals itself.
  u64 orbits;
  std::array<u32, 3> limits;  // For red, green and blue; or a settled orbit's counted steps.
  bool has_three_limits;
  u32 settle, round_steps;
  double bailout, spread;
  bool by_importance = false, in_floats = false;
};

}  // namespace fieldscope
