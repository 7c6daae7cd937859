#include "bench/maps.h"

#include <cstdio>

#include "bench/fractal_pass.h"
#include "bench/temporary_code_cache.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/escape/direct_plan.h"
#include "core/escape/map_source.h"

namespace fieldscope {
namespace {

constexpr const char* burning_ship = "(abs(re(z))+i*abs(im(z)))^2+c";

struct Place {
  const char *name, *formula, *center, *span;
  u32 iterations;
};

// Each has the period 300.
constexpr Place miniatures[] = {
    {"z^2+c", "z^2+c",
     "-0.1060860568375220886652347993708169164789634858337023982888161088-0."
     "9267404282724818031660892695148523305748075984935651437020905983i",
     "6e-57", 300'000},
    {"z^2+a*c", "z^2+a*c",
     "-0.1060860568375220886652347993708169164789634858337023982888161088-0."
     "9267404282724818031660892695148523305748075984935651437020905983i",
     "6e-57", 300'000},
    {"z^3+c", "z^3+c",
     "-0.549438106461956908963043762932917876231742110348470649433+0."
     "447530788402460855362463701127296772273849033306839546187i",
     "4e-50", 300'000},
    {"Burning Ship", burning_ship,
     "-0.806158489430083318849778750951817791371133679034517791547226010012992842207212270689514268452991849428-0."
     "868117716956104821070157092680090622602034127514812342222178973946301295430796647857850202776355522838i",
     "3e-94", 300'000}};

constexpr Place shallow_places[] = {{"whole set", "", "-0.6", "2.6", 1'000},
                                    {"seahorse valley", "", "-0.7463+0.1102i", "0.006", 10'000}};

constexpr const char* new_formulas[] = {"z^2+a*c",   "z^3+c",    burning_ship,         "conj(z)^2+c",
                                        "c*z*(1-z)", "c*sin(z)", "z-(z^3-1)/(3z^2)+c", "z^2+c+a*zprev",
                                        "z^a+c"};

EscapeJob job_at(const Place& place, const char* formula, Size size, const BenchSettings& settings,
                 const Backend& backend) {
  return job_for({.plane = Plane::mandelbrot, .formula = formula, .iterations = place.iterations},
                 {.center = DecimalComplex::parse(place.center), .span = Decimal::parse(place.span)}, size,
                 settings.options, backend);
}

void time_shallow(Backend& backend, const BenchSettings& settings, Size size) {
  std::printf("%-16s %-7s %9s %9s %9s\n", "shallow", "type", "z^2+c", "z^2+a*c", "ratio");
  FractalPass pass(backend, size);
  DirectPlan plan(backend);
  for (const Place& place : shallow_places) {
    for (const Method method : {Method::floats, Method::doubles}) {
      const auto time = [&](const char* formula) {
        const EscapeJob job = job_at(place, formula, size, settings, backend);
        plan.start(job, {method, job.map->is_quadratic});
        return pass.time_ms(plan.launcher(place.iterations), settings.options.launch_budget_ms);
      };
      const double built_in = time("z^2+c"), typed = time("z^2+a*c");
      std::printf("%-16s %-7s %9.2f %9.2f %9.2f\n", place.name, method == Method::floats ? "float" : "double", built_in,
                  typed, typed / built_in);
    }
  }
}

// An iteration costs less where jumps skip more, so this compares places as well as maps.
void time_miniatures(Backend& backend, const BenchSettings& settings, Size size) {
  std::printf("%-16s %-7s %9s %9s %9s %16s\n", "miniature", "type", "plan", "pixels", "escaping", "ps an iteration");
  FractalPass pass(backend, size);
  for (const Place& place : miniatures) {
    EscapeJob job = job_at(place, place.formula, size, settings, backend);
    // Proving a point inside ends its orbit after a number of steps that no sample records.
    job.detect_interior = false;
    const DeepTiming timing = pass.time_deep(job, settings.options.launch_budget_ms);
    double iterations = 0, escaping = 0;
    for (const EscapeSample sample : pass.samples()) {
      iterations += sample.fate == Fate::escaped ? sample.count() : place.iterations;
      escaping += sample.fate == Fate::escaped ? 1 : 0;
    }
    std::printf("%-16s %-7s %9.2f %9.2f %8.0f%% %16.4f\n", place.name,
                timing.facts.type == OffsetType::floats ? "float" : "double", timing.plan_ms(), timing.pixel_ms,
                100 * escaping / double(size.pixels()), 1e9 * timing.pixel_ms / iterations);
  }
}

void time_compiler(Backend& backend, const BenchSettings& settings) {
  std::printf("%-32s %9s %9s %9s %9s\n", "from a new formula to its code", "shallow", "cached", "deep", "cached");
  std::array<std::vector<double>, 4> columns;
  for (const char* formula : new_formulas) {
    const TemporaryCodeCache cache(backend);
    for (size_t column = 0; column < columns.size(); ++column) {
      cache.forget_loaded_code();
      const Stopwatch clock;
      const IteratedMap map({.plane = Plane::mandelbrot, .formula = formula});
      const MapSource source = column < 2 ? direct_source(map, true, with_pace(map.features, map.tape))
                                          : perturbed_source(*map.perturbed, settings.options.avoid_fp64,
                                                             with_pace(map.perturbed->features, map.perturbed->narrow));
      const Kernel kernel = backend.compile(source.text);
      backend.wait_for_compiler();
      if (!kernel.is_ready()) throw DeviceError(backend.compiler_problem());
      columns[column].push_back(clock.elapsed_ms());
    }
    std::printf("%-32s %9.1f %9.1f %9.1f %9.1f\n", formula, columns[0].back(), columns[1].back(), columns[2].back(),
                columns[3].back());
  }
  std::printf("%-32s %9.1f %9.1f %9.1f %9.1f\n", "median", median(columns[0]), median(columns[1]), median(columns[2]),
              median(columns[3]));
}

}  // namespace

void bench_maps(Backend& backend, const BenchSettings& settings) {
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{640, 360} : Size{1920, 1080});
  std::printf("Typed maps at %dx%d, one sample; ms\n", size.width, size.height);
  // First, since NVIDIA's compiler keeps a cache of its own.
  if (!backend.info().is_cpu()) time_compiler(backend, settings);
  time_shallow(backend, settings, size);
  time_miniatures(backend, settings, size);
}

}  // namespace fieldscope
