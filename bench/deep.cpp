#include "bench/deep.h"

#include <cstdio>

#include "bench/fractal_pass.h"
#include "bench/locations.h"
#include "core/base/platform.h"
#include "core/math/big_complex.h"
#include "cpu/workers.h"

namespace fieldscope {
namespace {

constexpr int sample_columns = 12, sample_rows = 8;
constexpr int sample_count = sample_columns * sample_rows;

// With a = 1, z^2+a*c draws the same picture as z^2+c, but through the code that any typed map gets.
struct Variant {
  const char* formula;
  bool floats, pairs = false;
  double mean_plan_ms = 1, mean_pixel_ms = 1;

  const char* type() const { return pairs ? "pair" : floats ? "float" : "double"; }
};

SamplePlace sampled_pixel(int number, Size size) {
  return {(2 * (number % sample_columns) + 1) * size.width / (2 * sample_columns),
          (2 * (number / sample_columns) + 1) * size.height / (2 * sample_rows)};
}

// By plain iteration in high precision; -1 if it does not escape.
double exact_count(const EscapeJob& job, SamplePlace pixel) {
  const long bits = precision_bits(job.view, job.size) + 32;
  const BigComplex c(point_at(job.view, job.size, {pixel.x + 0.5, pixel.y + 0.5}, 16), bits);
  BigComplex z(bits);
  for (u64 n = 1; n <= *job.iterations; ++n) {
    mpc_sqr(z.get(), z.get(), MPC_RNDNN);
    mpc_add(z.get(), z.get(), c.get(), MPC_RNDNN);
    if (length(narrow(z.to_wide())) > job.bailout) return double(n);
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
    if (exact[number] == (sample.fate == Fate::escaped ? double(sample.count()) : -1)) ++matches;
  }
  return matches;
}

}  // namespace

void bench_deep(Backend& backend, const BenchSettings& settings) {
  const std::vector<Location> locations = read_locations(settings.file);
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{640, 360} : Size{1920, 1080});
  std::printf("Deep zoom at %dx%d, one sample; ms\n", size.width, size.height);
  std::printf("%-16s %-8s %-7s %9s %10s %8s %9s %8s %12s\n", "location", "map", "type", "length", "reference", "tables",
              "pixels", "longest", "exact of 96");
  FractalPass pass(backend, size);
  std::vector<Variant> variants;
  for (const char* formula : {"z^2+c", "z^2+a*c"}) {
    if (!settings.options.avoid_fp64) variants.push_back({formula, false});
    variants.push_back({formula, true});
  }
  variants.push_back({"z^2+c", true, true});
  for (const Location& location : locations) {
    std::vector<double> exact;
    for (Variant& variant : variants) {
      const FractalLayer layer{
          .plane = Plane::mandelbrot, .formula = variant.formula, .iterations = location.iterations};
      EscapeJob job = job_for(layer, location.view, size, settings.options, backend);
      job.prefer_floats = variant.floats;
      job.exact_counts = variant.pairs;
      if (exact.empty()) exact = exact_counts(job);
      const DeepTiming timing = pass.time_deep(job, settings.options.launch_budget_ms);
      std::printf("%-16s %-8s %-7s %9llu %10.2f %8.2f %9.2f %8.2f %12d\n", location.name.c_str(), variant.formula,
                  variant.type(), timing.facts.length, timing.facts.reference_ms, timing.facts.tables_ms,
                  timing.pixel_ms, timing.longest_ms, count_exact(pass.samples(), exact, size));
      std::fflush(stdout);
      variant.mean_plan_ms *= std::pow(timing.plan_ms(), 1.0 / double(locations.size()));
      variant.mean_pixel_ms *= std::pow(timing.pixel_ms, 1.0 / double(locations.size()));
    }
  }
  for (const Variant& variant : variants) {
    std::printf("%-16s %-8s %-7s %29.2f %9.2f\n", "geometric mean", variant.formula, variant.type(),
                variant.mean_plan_ms, variant.mean_pixel_ms);
  }
  std::printf("Peak memory: %zu MB on the host, %zu MB on the back end\n", peak_resident_bytes() >> 20,
              backend.peak_device_bytes() >> 20);
}

}  // namespace fieldscope
