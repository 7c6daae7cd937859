// A layer that counts how often the orbits of a map visit each pixel.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/scene/colouring.h"
#include "core/scene/pixel/cloud_kind.h"

namespace fieldscope {

// Where escaping orbits get their c. The expected counts are the same.
enum class CloudSampling { automatic, uniform, importance };

// For red, green and blue: the density of visits that is drawn bright, for each orbit and each unit of area.
using CloudWhite = std::array<double, 3>;

struct CloudLayer {
  static constexpr bool fills_picture = true;
  static constexpr u64 max_points = 1'000'000'000'000'000, max_iterations = 1'000'000'000;
  static constexpr double max_exposure = 20, min_contrast = 0.1, max_contrast = 10;
  static constexpr double usual_bailout = 256, no_bailout = 1e15;  // Its square fits in a float.

  CloudKind cloud = CloudKind::escaping;
  std::string formula = "z^2+c";
  std::string start;  // These three are a fractal's, but an empty start is automatic.
  std::vector<std::string> turns;
  std::string until;
  std::optional<double> bailout;

  std::optional<u64> points;       // The orbits started. Automatic if not given.
  std::optional<u64> iterations;   // The limit of an escaping orbit; the counted steps of a settled one.
  std::optional<u64> green, blue;  // With either, an escaping cloud has three limits, and `iterations` is red's.
  std::optional<u64> settle;       // The steps before those that are counted.
  double spread = 0.001;           // How far from the start an attractor's orbits begin.
  CloudSampling sampling = CloudSampling::automatic;

  std::string palette = "ember";
  std::vector<GradientStop> gradient;  // Replaces the named palette, unless empty.
  bool inverted = false;               // The palette runs backward.
  double exposure = 0;                 // In doublings.
  double contrast = 1;
  std::optional<CloudWhite> white;  // Automatic if not given. Tiles of one picture share it.

  bool has_three_limits() const { return cloud == CloudKind::escaping && (green || blue); }
  u64 iterations_in_use() const { return iterations.value_or(cloud == CloudKind::escaping ? 1000 : 2000); }
  u64 settle_in_use() const { return settle.value_or(cloud == CloudKind::diagram ? 2000 : 200); }
  double bailout_in_use() const {
    return until.empty() ? bailout.value_or(cloud == CloudKind::escaping ? usual_bailout : no_bailout) : no_bailout;
  }

  bool operator==(const CloudLayer&) const = default;
};

}  // namespace fieldscope
