#include "bench/growth.h"

#include <cmath>
#include <cstdio>

#include "bench/scenes.h"
#include "core/base/stopwatch.h"
#include "cpu/cpu_backend.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {
namespace {

struct Job {
  Scene scene;
  Size size;
};

struct Cost {
  double ms, megabytes;
};

// On a back end of its own, whose peak is then this job's.
Cost cost_of(const Job& job, bool is_cpu, const RenderOptions& options) {
  const auto backend = is_cpu ? make_cpu_backend() : make_cuda_backend();
  const double ms = median_ms(
      [&] {
        Renderer renderer(*backend);
        renderer.show(job.scene, job.size, options);
        const Stopwatch clock;
        renderer.finish();
        return clock.elapsed_ms();
      },
      3);
  return {ms, double(backend->peak_device_bytes()) / (1 << 20)};
}

Size grown(Size size, int times) {
  return {int(std::lround(size.width * std::sqrt(times))), int(std::lround(size.height * std::sqrt(times)))};
}

}  // namespace

void bench_growth(Backend& backend, const BenchSettings& settings) {
  const bool is_cpu = backend.info().is_cpu();
  const Size size = settings.size.value_or(is_cpu ? Size{160, 90} : Size{1920, 1080});
  RenderOptions options = settings.options;
  options.samples = 1;
  std::printf("From %dx%d, and at ten times one thing\n%-34s %9s %9s %6s %9s %9s %6s\n", size.width, size.height, "",
              "ms", "ms", "ratio", "MB", "MB", "ratio");
  const auto compare = [&](const char* name, const std::function<Job(int times)>& job) {
    const Cost one = cost_of(job(1), is_cpu, options), ten = cost_of(job(10), is_cpu, options);
    std::printf("%-34s %9.2f %9.2f %6.1f %9.1f %9.1f %6.1f\n", name, one.ms, ten.ms, ten.ms / one.ms, one.megabytes,
                ten.megabytes, ten.megabytes / one.megabytes);
    std::fflush(stdout);
  };
  const auto endless = [](int iterations, const char* center, const char* span) {
    return scene_of({endless_julia(iterations)}, center, span);
  };
  compare("pixels: escape time", [&](int times) { return Job{endless(10'000, "0", "3"), grown(size, times)}; });
  compare("pixels: plot", [&](int times) {
    return Job{scene_of({PlotLayer{"sin(x^2+y^2)=cos(x y)"}}, "0", "20"), grown(size, times)};
  });
  compare("iterations: escape time", [&](int times) { return Job{endless(10'000 * times, "0", "3"), size}; });
  compare("iterations: perturbation", [&](int times) { return Job{endless(20'000 * times, "0.1", "1e-30"), size}; });
  // Long enough that both sizes are interpreted.
  const auto waves = [](int times) { return series("sin(x/#+y)", 200 * times); };
  compare("formula: field", [&](int times) { return Job{scene_of({FieldLayer{waves(times)}}), size}; });
  compare("formula: plot", [&](int times) { return Job{scene_of({PlotLayer{waves(times) + "=0"}}), size}; });
}

}  // namespace fieldscope
