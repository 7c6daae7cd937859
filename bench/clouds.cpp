#include "bench/clouds.h"

#include <cstdio>
#include <numeric>

#include "bench/scenes.h"
#include "core/base/stopwatch.h"
#include "core/render/buffer.h"

namespace fieldscope {
namespace {

class CloudTimer {
 public:
  CloudTimer(Backend& backend, Size size, const RenderOptions& options)
      : backend_(backend), renderer_(backend), size_(size), options_(options), pixels_(backend, size.pixels()) {}

  // The points are those for a GPU.
  void measure(const char* name, CloudLayer cloud, const char* center, const char* span, bool avoids_doubles = false) {
    constexpr u64 cpu_share = 400;
    const u64 points = cloud.points.value_or(1) / (backend_.info().is_cpu() ? cpu_share : 1);
    RenderOptions options = options_;
    options.avoid_fp64 = options.avoid_fp64 || avoids_doubles;
    const auto show = [&](u64 count) {
      cloud.points = count;
      Scene scene = scene_of({cloud}, center, span);
      scene.parameters = {{"a", Decimal::parse("1.4")},
                          {"b", Decimal::parse("-2.3")},
                          {"c", Decimal::parse("2.4")},
                          {"d", Decimal::parse("-2.1")}};
      renderer_.show(scene, size_, options);
    };
    show(100);
    backend_.wait_for_compiler();
    renderer_.finish();
    backend_.finish();
    backend_.reset_launch_stats();
    const Stopwatch clock;
    show(points);
    renderer_.finish();
    renderer_.paint({pixels_.data(), size_.width, size_.height});
    backend_.finish();
    const double ms = clock.elapsed_ms(), longest_ms = backend_.launch_stats().longest_ms;
    const LayerStatus status = renderer_.status().layers.front();
    const std::vector<double> counts = renderer_.values();
    const auto lit = double(std::ranges::count_if(counts, [](double count) { return count > 0; }));
    std::printf("%-34s %-7s %8.1f %11.1f %11.3f %7.1f%% %11.2f\n", name, status.number_type.c_str(), ms,
                double(points) / ms / 1e3, std::reduce(counts.begin(), counts.end()) / ms / 1e6,
                100 * lit / double(counts.size()), longest_ms);
  }

 private:
  Backend& backend_;
  Renderer renderer_;
  Size size_;
  RenderOptions options_;
  Buffer<Rgba> pixels_;
};

}  // namespace

void bench_clouds(Backend& backend, const BenchSettings& settings) {
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{1280, 720} : Size{3840, 2160});
  std::printf("Orbit clouds at %dx%d, painting included; a point is a visit that is counted in the picture\n",
              size.width, size.height);
  std::printf("%-34s %-7s %8s %11s %11s %8s %11s\n", "", "", "ms", "M orbits/s", "G points/s", "lit", "top launch");
  CloudTimer timer(backend, size, settings.options);
  const CloudLayer de_jong{.cloud = CloudKind::attractor,
                           .formula = "x' = sin(a y) - cos(b x); y' = sin(c x) - cos(d y)",
                           .points = 4'000'000};
  timer.measure("de Jong attractor", de_jong, "0", "4.2");
  timer.measure("the same without doubles", de_jong, "0", "4.2", true);
  timer.measure("a fixed point, all in one pixel",
                {.cloud = CloudKind::attractor, .formula = "z/2 + i", .points = 140'000, .iterations = 400}, "0", "5");
  timer.measure("logistic diagram", {.cloud = CloudKind::diagram, .formula = "c x (1 - x)", .points = 2'000'000},
                "3.2+0.5i", "1");
  CloudLayer nebula{.points = 400'000'000, .iterations = 5000, .green = 500, .blue = 50};
  timer.measure("Nebulabrot, 5000, 500 and 50", nebula, "-0.4", "3");
  nebula.points = 40'000'000;
  timer.measure("zoomed 100 times, by importance", nebula, "-0.16+1.035i", "0.03");
  nebula.sampling = CloudSampling::uniform;
  timer.measure("the same, uniformly", nebula, "-0.16+1.035i", "0.03");
}

}  // namespace fieldscope
