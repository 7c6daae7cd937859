// Times the full-resolution pass of a fractal by itself, without the coarse pass or the colours.
#pragma once

#include "bench/measure.h"
#include "core/escape/escape_job.h"
#include "core/escape/sliced_pass.h"

namespace fieldscope {

inline EscapeJob job_for(const FractalLayer& layer, const View& view, Size size, const RenderOptions& options,
                         const Backend& backend) {
  return make_escape_job(std::make_shared<const IteratedMap>(layer), layer, {.view = view}, size, options,
                         backend.info());
}

class FractalPass {
 public:
  FractalPass(Backend& backend, Size size)
      : backend_(&backend),
        samples_(backend, size.pixels()),
        grid_(make_sample_grid(samples_.data(), size)),
        pass_(backend) {}

  // The median time of all its launches.
  double time_ms(const AnyOrbits& orbits, const CompiledOrbits& compiled, double budget_ms) {
    backend_->wait_for_compiler();
    return median_launch_ms(*backend_, [&] {
      for (pass_.begin(grid_, orbits, compiled, false); !pass_.has_just_finished(); backend_->finish())
        pass_.launch(budget_ms);
    });
  }

  std::vector<EscapeSample> samples() const { return samples_.read(); }

 private:
  Backend* backend_;
  Buffer<EscapeSample> samples_;
  SampleGrid grid_;
  SlicedPass pass_;
};

}  // namespace fieldscope
