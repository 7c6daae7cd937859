#include "bench/escape.h"

#include <array>
#include <cstdio>
#include <numeric>

#include "bench/fractal_pass.h"
#include "bench/plain_kernels.h"
#include "core/base/platform.h"
#include "core/base/stopwatch.h"
#include "core/escape/direct_plan.h"
#include "cpu/workers.h"

namespace fieldscope {
namespace {

struct Case {
  const char* name;
  const char* c;
  const char* span;
  bool interior_detection;
};

constexpr std::array<Case, 3> cases{{{"dust", "-0.8+0.156i", "1.8", true},
                                     {"rabbit, detection off", "-0.123+0.745i", "2.4", false},
                                     {"rabbit", "-0.123+0.745i", "2.4", true}}};
constexpr u32 limit = 10'000;

class EscapeBench {
 public:
  EscapeBench(Backend& backend, const BenchSettings& settings)
      : backend_(backend),
        on_gpu_(!backend.info().is_cpu()),
        size_(settings.size.value_or(on_gpu_ ? Size{3840, 2160} : Size{640, 360})),
        options_(settings.options),
        pass_(backend, size_),
        plan_(backend),
        counts_(backend, size_.pixels()) {}

  void run() {
    std::printf("Escape time at %dx%d, limit %u, one sample; medians in ms\n", size_.width, size_.height, limit);
    if (on_gpu_) {
      kernels_.emplace(backend_);
      fma_rates_ = {kernels_->fma_rate<float>(), kernels_->fma_rate<double>()};
      std::printf("FMA ceiling: %.1f T/s in float, %.1f T/s in double\n", fma_rates_[0] / 1e12, fma_rates_[1] / 1e12);
    }
    std::printf("%-22s %-11s %9s %9s %8s %9s %9s\n", "scene", "type", "ours", "plain", "speed-up", "steps",
                on_gpu_ ? "4 FMA each" : "");
    for (const Case& scene : cases) {
      const FractalLayer layer{.c = DecimalComplex::parse(scene.c)};
      const EscapeJob job = job_at(layer, scene.span, scene.interior_detection);
      compare<float, 2>(scene.name, job, {Method::floats, true});
      compare<double, 2>(scene.name, job, {Method::doubles, true});
      std::printf("%-22s %-11s %9.3f\n", scene.name, "float pair", ours_ms(job, {Method::float_pairs, true}));
    }
    const FractalLayer cubic{.plane = Plane::mandelbrot, .formula = "z^3+c"};
    compare<float, 3>("z^3+c, detection off", job_at(cubic, "2.8", false), {Method::floats, false});
    compare<float, 3>("z^3+c", job_at(cubic, "2.8", true), {Method::floats, false});
    time_slicing();
  }

 private:
  EscapeJob job_at(const FractalLayer& layer, const char* span, bool interior_detection) const {
    RenderOptions options = options_;
    options.interior_detection = interior_detection;
    return job_for(layer, {.span = Decimal::parse(span)}, size_, options, backend_);
  }

  double ours_ms(const EscapeJob& job, const MethodChoice& choice) {
    plan_.start(job, choice);
    return pass_.time_ms(plan_.launcher(limit), options_.launch_budget_ms);
  }

  template <class Orbits>
  double plain_ms(const Orbits& orbits) {
    if (on_gpu_) return median_launch_ms(backend_, [&] { kernels_->run(orbits); });
    Workers workers(usable_cores());
    return median_ms([&] {
      const Stopwatch clock;
      workers.for_each_pixel(size_.width, 0, size_.height, orbits);
      return clock.elapsed_ms();
    });
  }

  template <class Real, int power>
  void compare(const char* name, const EscapeJob& job, const MethodChoice& choice) {
    const double ours = ours_ms(job, choice);
    const double plain = plain_ms(PlainOrbits<Real, power>{direct_view<Real>(job), Real(job.bailout * job.bailout),
                                                           limit, size_.width, size_.height, counts_.data()});
    const std::vector<u32> counts = counts_.read();
    const double steps = std::accumulate(counts.begin(), counts.end(), 0.0);
    constexpr bool doubles = sizeof(Real) == sizeof(double);
    std::printf("%-22s %-11s %9.3f %9.3f %7.2fx %9.2e", name, doubles ? "double" : "float", ours, plain, plain / ours,
                steps);
    if (on_gpu_ && power == 2) std::printf(" %9.3f", 4e3 * steps / fma_rates_[doubles]);
    std::printf("\n");
  }

  // A render of a little over a second, by the wall clock, in slices and in one launch.
  void time_slicing() {
    RenderOptions options = options_;
    options.samples = 1;
    options.interior_detection = false;
    const auto time = [&](u32 iterations, double budget_ms) {
      const FractalLayer layer{.c = DecimalComplex::parse(cases[1].c), .iterations = iterations};
      options.launch_budget_ms = budget_ms;
      Renderer renderer(backend_);
      renderer.show({.layers = {{layer}}}, size_, options);
      backend_.finish();
      backend_.reset_launch_stats();
      const Stopwatch clock;
      renderer.finish();
      return clock.elapsed_ms();
    };
    const auto iterations =
        static_cast<u32>(std::min(10 * limit * 1200 / time(10 * limit, options_.launch_budget_ms), 4e9));
    const double sliced = time(iterations, options_.launch_budget_ms);
    const LaunchStats stats = backend_.launch_stats();
    std::printf("Slicing, rabbit with limit %u: %.0f ms in %zu launches, the longest %.2f ms", iterations, sliced,
                static_cast<size_t>(stats.launches), stats.longest_ms);
    if (backend_.info().has_watchdog) {
      std::printf("; not run unsliced, because this GPU has a watchdog\n");
      return;
    }
    const double whole = time(iterations, 2000);
    std::printf("; %.0f ms unsliced; cost %.1f%%\n", whole, 100 * (sliced / whole - 1));
  }

  Backend& backend_;
  bool on_gpu_;
  Size size_;
  RenderOptions options_;
  std::optional<PlainKernels> kernels_;
  FractalPass pass_;
  DirectPlan plan_;
  Buffer<u32> counts_;
  std::array<double, 2> fma_rates_{};
};

}  // namespace

void bench_escape(Backend& backend, const BenchSettings& settings) { EscapeBench(backend, settings).run(); }

}  // namespace fieldscope
