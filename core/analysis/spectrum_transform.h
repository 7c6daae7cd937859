// Turns a layer's values into the centred magnitude of their Fourier transform, once or twice.
#pragma once

#include <optional>

#include "core/analysis/kernels.h"
#include "core/render/buffer.h"
#include "core/render/device_objects.h"
#include "core/scene/imaging.h"

namespace fieldscope {

struct SpectrumRecipe {
  int transforms = 0;
  Taper taper = Taper::none;
  // Floats are for display. A second transform sums their rounding over every bin, which shows in its fifth digit.
  bool is_double = false;

  bool operator==(const SpectrumRecipe&) const = default;
};

struct SpectrumSummary {
  double peak;             // As stored, before the grid's scale.
  double typical_decades;  // From the peak down to the geometric mean.
};

class SpectrumTransform {
 public:
  explicit SpectrumTransform(Backend& backend);

  // Queues the work.
  void compute(const ValueGrid& values, SpectrumRecipe recipe);

  const ValueGrid& magnitudes() const { return grid_; }
  // How many values were undefined, and were taken as 0.
  u64 missing() const { return missing_; }
  // These wait for the work.
  SpectrumSummary summary() const;
  std::vector<double> read() const { return read({0, 0, grid_.width, grid_.height}); }
  std::vector<double> read(const Box& bins) const;

 private:
  struct Plan {
    FourierShape shape;
    std::unique_ptr<FourierPlan> plan;
  };

  template <class Real>
  void compute_in(const ValueGrid& values, SpectrumRecipe recipe);
  // Gives what the numbers written to `out` must be multiplied by.
  template <class Real>
  double gather(const ValueGrid& values, Taper taper, Real* out);
  template <class Body>
  void run(const Body& body);
  FourierPlan& plan_for(FourierShape shape);

  Backend* backend_;
  Plan real_plan_, complex_plan_;
  Buffer<std::byte> magnitudes_, waves_, taper_;
  Buffer<Tally> tally_;
  ValueGrid grid_{};
  u64 missing_ = 0;
};

}  // namespace fieldscope
