// Times the full-resolution pass of a fractal by itself, without the coarse pass or the colours.
#pragma once

#include <thread>

#include "bench/measure.h"
#include "core/escape/deep/perturbed_plan.h"
#include "core/escape/escape_job.h"
#include "core/escape/sliced_pass.h"

namespace fieldscope {

inline EscapeJob job_for(const FractalLayer& layer, const View& view, Size size, const RenderOptions& options,
                         const Backend& backend) {
  return make_escape_job(std::make_shared<const IteratedMap>(layer), layer, {.view = view}, size, options,
                         backend.info());
}

struct DeepTiming {
  ReferenceFacts facts;
  double pixel_ms, longest_ms;

  double plan_ms() const { return facts.reference_ms + facts.tables_ms; }
};

class FractalPass {
 public:
  FractalPass(Backend& backend, Size size)
      : backend_(&backend),
        samples_(backend, size.pixels()),
        grid_(make_sample_grid(samples_.data(), size)),
        pass_(backend) {}

  // The median time of all its launches.
  double time_ms(const SliceLauncher& launcher, double budget_ms) {
    backend_->wait_for_compiler();
    return median_launch_ms(*backend_, [&] {
      for (pass_.begin(grid_, launcher, false); !pass_.has_just_finished(); backend_->finish()) pass_.launch(budget_ms);
    });
  }

  // Along one reference, which is made afresh. The job has a fixed limit.
  DeepTiming time_deep(const EscapeJob& job, double budget_ms) {
    PerturbedPlan plan(*backend_);
    plan.start(job);
    SliceLauncher launcher;
    while (!(launcher = plan.launcher(0, job.ending(*job.iterations), {})))
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const double pixel_ms = time_ms(launcher, budget_ms);
    return {*plan.facts(), pixel_ms, backend_->launch_stats().longest_ms};
  }

  std::vector<EscapeSample> samples() const { return samples_.read(); }

 private:
  Backend* backend_;
  Buffer<EscapeSample> samples_;
  SampleGrid grid_;
  SlicedPass pass_;
};

}  // namespace fieldscope
