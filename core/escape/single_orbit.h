// Follows one orbit of any map on the host, a little at a time, and finds what becomes of it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/math/wide.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct IteratedMap;
class OrbitStepper;

struct OrbitJob {
  std::shared_ptr<const IteratedMap> map;
  std::vector<Parameter> parameters;
  DecimalComplex point;                   // The first z if there is a julia_c, and else c.
  std::optional<DecimalComplex> julia_c;  // Absent in the Mandelbrot plane.
  double bailout = 2;
  u32 limit = 100'000;
  bool tests_start = true;
  int log2_pixel = -8;  // Points this far apart may have different fates. It sets the precision.

  bool operator==(const OrbitJob&) const = default;
};

struct OrbitFate {
  enum class Kind { undecided, escapes, cycles };

  Kind kind = Kind::undecided;
  u32 count = 0;  // The steps taken so far, the first n at which it escapes or stops, or the period.

  bool operator==(const OrbitFate&) const = default;
};

class SingleOrbit {
 public:
  static constexpr size_t max_points = 600;

  explicit SingleOrbit(OrbitJob job);
  ~SingleOrbit();

  void advance(double wall_ms);
  bool is_finished() const;

  const OrbitJob& job() const { return job_; }
  OrbitFate fate() const { return fate_; }
  // The first points from z_0 on, and those of the cycle. Both are offsets from the job's point, to suit any depth.
  const std::vector<Wide<double>>& points() const { return points_; }
  const std::vector<Wide<double>>& cycle() const { return cycle_; }

 private:
  void look_at_point();
  void look_for_cycle();

  OrbitJob job_;
  int log2_tolerance_;
  std::unique_ptr<OrbitStepper> stepper_;
  OrbitFate fate_;
  u32 kept_at_ = 0;
  bool has_returned_ = false;
  std::vector<Wide<double>> points_, cycle_;
};

}  // namespace fieldscope
