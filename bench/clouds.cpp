#include "bench/clouds.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>

#include "bench/scenes.h"
#include "core/base/stopwatch.h"
#include "core/render/buffer.h"

namespace fieldscope {
namespace {

struct CloudCase {
  const char* name;
  CloudLayer cloud;  // Its points are those for a GPU.
  const char *center = "0", *span = "4.2";
  std::array<const char*, 4> sliders{"1.4", "-2.3", "2.4", "-2.1"};
  int shrinking = 1;  // Of the picture's sides.
  bool avoids_doubles = false, waits_for_compiler = true;

  Scene scene(u64 points) const {
    CloudLayer layer = cloud;
    layer.points = points;
    Scene made = scene_of({layer}, center, span);
    for (size_t at = 0; at < sliders.size(); ++at)
      made.parameters.push_back({std::string(1, char('a' + at)), Decimal::parse(sliders.at(at))});
    return made;
  }
};

// Returns the launches that it timed.
LaunchStats measure_cloud(Backend& backend, const CloudCase& one, Size whole, RenderOptions options) {
  constexpr u64 cpu_share = 800;
  const u64 points = divide_up<u64>(one.cloud.points.value_or(1), backend.info().is_cpu() ? cpu_share : 1);
  const Size size{divide_up(whole.width, one.shrinking), divide_up(whole.height, one.shrinking)};
  options.avoid_fp64 = options.avoid_fp64 || one.avoids_doubles;
  const Buffer<Rgba> pixels(backend, size.pixels());
  Renderer renderer(backend);
  const auto draw = [&](u64 count) {
    renderer.show(one.scene(count), size, options);
    if (one.waits_for_compiler) backend.wait_for_compiler();
    renderer.finish();
    renderer.paint({pixels.data(), size.width, size.height});
    backend.finish();
  };
  draw(points == 1 ? 2 : 1);  // This allocates, and loads the kernels.
  backend.reset_launch_stats();
  const Stopwatch clock;
  draw(points);
  const double ms = clock.elapsed_ms();
  const LaunchStats launches = backend.launch_stats();
  const std::vector<double> counts = renderer.values();
  const auto lit = double(std::ranges::count_if(counts, [](double count) { return count > 0; }));
  std::printf("%-34s %-7s %8.1f %5.0f%% %11.2f %11.3f %6.1f%% %9llu %9llu %11.2f\n", one.name,
              renderer.status().layers.front().number_type.c_str(), ms, 100 * launches.total_ms / ms,
              double(points) / ms / 1e3, std::reduce(counts.begin(), counts.end()) / ms / 1e6,
              100 * lit / double(counts.size()), u64{launches.launches}, u64{launches.of_generated_code},
              launches.longest_ms);
  if (const std::string problem = backend.compiler_problem(); !problem.empty())
    std::printf("  not compiled: %s\n", problem.c_str());
  std::fflush(stdout);
  return launches;
}

CloudLayer with_points(CloudLayer cloud, u64 points) {
  cloud.points = points;
  return cloud;
}

}  // namespace

void bench_clouds(Backend& backend, const BenchSettings& settings) {
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{1280, 720} : Size{3840, 2160});
  std::printf("Orbit clouds at %dx%d, painting included; a point is a visit that is counted in the picture\n",
              size.width, size.height);
  std::printf("%-34s %-7s %8s %6s %11s %11s %7s %9s %9s %11s\n", "", "", "ms", "busy", "M orbits/s", "G points/s",
              "lit", "launches", "compiled", "top launch");
  const auto measure = [&](const CloudCase& one) { return measure_cloud(backend, one, size, settings.options); };

  const CloudLayer de_jong{.cloud = CloudKind::attractor,
                           .formula = "x' = sin(a y) - cos(b x); y' = sin(c x) - cos(d y)",
                           .points = 8'000'000};
  const LaunchStats first = measure({"de Jong attractor", de_jong});
  std::printf("  its first launches, in ms:");
  for (size_t at = 0; at < std::min<size_t>(first.launches, 12); ++at) std::printf(" %.2f", first.recent.at(at).ms);
  std::printf("\n");
  // Each of these three lifts one bound: arithmetic, the cache, and all counting.
  measure({.name = "  in floats", .cloud = de_jong, .avoids_doubles = true});
  measure({.name = "  on a quarter of the pixels", .cloud = de_jong, .shrinking = 2});
  measure({"  out of view; 2,200 steps each", de_jong, "100"});
  CloudLayer brief = with_points(de_jong, 140'000);
  brief.iterations = 400;
  measure({.name = "  at a fixed point", .cloud = brief, .sliders = {"0.1", "0.1", "0.1", "0.1"}});
  measure({.name = "  on a cycle of two pixels", .cloud = brief, .sliders = {"0", "1.5", "0", "0"}});

  measure({"logistic diagram",
           {.cloud = CloudKind::diagram, .formula = "c x (1 - x)", .points = 2'000'000},
           "3.2+0.5i",
           "1"});
  const CloudLayer nebula{.points = 400'000'000, .iterations = 5000, .green = 500, .blue = 50};
  measure({"Nebulabrot, 5000, 500 and 50", nebula, "-0.4", "3"});
  measure({"  zoomed 100 times, by importance", with_points(nebula, 40'000'000), "-0.16+1.035i", "0.03"});
  const CloudLayer costly{.cloud = CloudKind::attractor,
                          .formula = "sum(k, 1, 1000, sin(k x)/k^2) + i x",
                          .points = 140'000,
                          .iterations = 8,
                          .settle = 0};
  measure({.name = "1,000 terms a step, as just typed", .cloud = costly, .waits_for_compiler = false});
}

}  // namespace fieldscope
