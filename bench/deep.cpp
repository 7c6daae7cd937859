#include "bench/deep.h"

#include <cstdio>
#include <thread>

#include "bench/fractal_pass.h"
#include "bench/locations.h"
#include "core/base/platform.h"
#include "core/escape/deep/perturbed_plan.h"
#include "core/math/big_complex.h"
#include "cpu/workers.h"

namespace fieldscope {
namespace {

constexpr int sample_columns = 12, sample_rows = 8;
constexpr int sample_count = sample_columns * sample_rows;

SamplePlace sampled_pixel(int number, Size size) {
  return {(2 * (number % sample_columns) + 1) * size.width / (2 * sample_columns),
          (2 * (number / sample_columns) + 1) * size.height / (2 * sample_rows)};
}

// By plain iteration in high precision; -1 if it does not escape.
double exact_count(const EscapeJob& job, SamplePlace pixel) {
  const long bits = precision_bits(job.view, job.size) + 32;
  const BigComplex c(point_at(job.view, job.size, {pixel.x + 0.5, pixel.y + 0.5}, 16), bits);
  BigComplex z(bits);
  for (u32 n = 1; n <= *job.iterations; ++n) {
    mpc_sqr(z.get(), z.get(), MPC_RNDNN);
    mpc_add(z.get(), z.get(), c.get(), MPC_RNDNN);
    if (length(narrow(z.to_wide())) > job.bailout) return n;
  }
  return -1;
}

std::vector<double> exact_counts(const EscapeJob& job) {
  std::vector<double> counts(sample_count);
  std::atomic<int> next = 0;
  Workers(usable_cores()).launch([&](int) {
    for (int number = 0; (number = next++) < sample_count;)
      counts[number] = exact_count(job, sampled_pixel(number, job.size));
  });
  return counts;
}

int count_exact(const std::vector<EscapeSample>& samples, const std::vector<double>& exact, Size size) {
  int matches = 0;
  for (int number = 0; number < sample_count; ++number) {
    const SamplePlace pixel = sampled_pixel(number, size);
    const EscapeSample sample = samples[static_cast<size_t>(pixel.y) * size.width + pixel.x];
    if (exact[number] == (sample.fate == Fate::escaped ? double(sample.count) : -1)) ++matches;
  }
  return matches;
}

}  // namespace

void bench_deep(Backend& backend, const BenchSettings& settings) {
  const std::vector<Location> locations = read_locations(settings.file);
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{640, 360} : Size{1920, 1080});
  std::printf("Deep zoom at %dx%d, one sample; ms\n", size.width, size.height);
  std::printf("%-16s %-7s %9s %10s %8s %9s %8s %12s\n", "location", "type", "length", "reference", "tables", "pixels",
              "longest", "exact of 96");
  FractalPass pass(backend, size);
  for (const Location& location : locations) {
    const FractalLayer layer{.plane = Plane::mandelbrot, .iterations = location.iterations};
    EscapeJob job = job_for(layer, location.view, size, settings.options, backend);
    const std::vector<double> exact = exact_counts(job);
    for (const bool floats : {false, true}) {
      if (settings.options.avoid_fp64 && !floats) continue;
      job.prefer_floats = floats;
      PerturbedPlan plan(backend);
      plan.start(job);
      std::optional<AnyOrbits> orbits;
      while (!(orbits = plan.orbits(0, location.iterations, false)))
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      const double pixel_ms = pass.time_ms(*orbits, {}, settings.options.launch_budget_ms);
      const ReferenceFacts facts = *plan.facts();
      std::printf("%-16s %-7s %9d %10.2f %8.2f %9.2f %8.2f %12d\n", location.name.c_str(), floats ? "float" : "double",
                  facts.length, facts.reference_ms, facts.tables_ms, pixel_ms, backend.launch_stats().longest_ms,
                  count_exact(pass.samples(), exact, size));
      std::fflush(stdout);
    }
  }
  std::printf("Peak memory: %zu MB on the host, %zu MB on the back end\n", peak_resident_bytes() >> 20,
              backend.peak_device_bytes() >> 20);
}

}  // namespace fieldscope
