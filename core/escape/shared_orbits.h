// Computes the orbits of one map and view, pass by pass, for every layer that colours them.
#pragma once

#include "core/escape/escape_field.h"
#include "core/escape/escape_job.h"

namespace fieldscope {

// What one layer asks of them.
struct OrbitWish {
  const FractalLayer* layer;
  OrbitNeeds needs;
};

// What the coarse pass has found.
struct OrbitSummary {
  ColourFit fit;
  u64 number = 0;  // Counts the fits.
  bool some_escape = true, all_escape = true;
};

class SharedOrbits : public SharedWork {
 public:
  // Serves the first wish, and as many of the others as it can at once. All have the same orbits. Otherwise as
  // LayerRenderer's.
  virtual void start(std::span<const OrbitWish> wishes, const Scene& scene, Size size,
                     const RenderOptions& options) = 0;
  // Whether a start for this wish would keep all that is computed.
  virtual bool serves(const OrbitWish& wish, const Scene& scene, Size size, const RenderOptions& options) const = 0;
  virtual void set_aside() = 0;
  virtual Step advance() = 0;
  virtual LayerStatus status() const = 0;

  virtual const EscapeJob& job() const = 0;
  virtual const OrbitSummary& summary() const = 0;
  virtual EscapeField& field() = 0;
  virtual int finished_samples() const = 0;
};

std::shared_ptr<SharedOrbits> make_shared_orbits(Backend& backend);

}  // namespace fieldscope
