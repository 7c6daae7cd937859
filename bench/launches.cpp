#include "bench/launches.h"

#include <cstdio>

#include "bench/scenes.h"
#include "core/export/poster.h"
#include "core/export/video_output.h"
#include "core/image/make_image.h"

namespace fieldscope {
namespace {

// Most of these pictures would take hours.
constexpr double enough_ms = 400;

class LaunchProbe {
 public:
  LaunchProbe(Backend& backend, Size size, const RenderOptions& options)
      : backend_(&backend), size_(size), options_(options) {}

  // `job` is abandoned once its launches have taken long enough.
  void run(const char* name, const std::function<void(const Progress&)>& job) const {
    backend_->finish();
    backend_->reset_launch_stats();
    try {
      job([&](double) {
        if (backend_->launch_stats().total_ms > enough_ms) throw Cancelled();
      });
    } catch (const Cancelled&) {
      backend_->finish();
    }
    const LaunchStats stats = backend_->launch_stats();
    std::printf("%-58s %9llu %9.2f\n", name, static_cast<unsigned long long>(stats.launches), stats.longest_ms);
    std::fflush(stdout);
  }

  void draw(const char* name, const Scene& scene, int samples = 1, float scale = 1) const {
    RenderOptions options = options_;
    options.samples = samples;
    options.display_scale = scale;
    run(name, [&](const Progress&) {
      Renderer renderer(*backend_);
      renderer.show(scene, size_, options);
      while (!renderer.is_finished() && backend_->launch_stats().total_ms < enough_ms) renderer.work(20);
      renderer.picture();
    });
  }

 private:
  Backend* backend_;
  Size size_;
  RenderOptions options_;
};

void probe_fractals(const LaunchProbe& probe) {
  constexpr u64 most = Ending::highest_direct_limit;
  FractalLayer fractal = endless_julia(most);
  probe.draw("escape time, 4e9 iterations", scene_of({fractal}));
  fractal.colouring = {.shade = Shade::stripes, .interior_by_period = true};
  probe.draw("the same with stripes and periods", scene_of({fractal}));
  const FractalColouring ranked{.shade = Shade::histogram, .filaments = true, .relief = true};
  probe.draw("histogram, filaments and relief, most samples", scene_of({FractalLayer{.colouring = ranked}}),
             RenderOptions::max_samples);
  fractal = endless_julia(1'000'000);
  probe.draw("perturbation, a million iterations at 1e-30", scene_of({fractal}, "0.1", "1e-30"));
  fractal = {.plane = Plane::mandelbrot, .iterations = most};
  probe.draw("perturbation, 4e9 iterations at 1e-3000", scene_of({fractal}, "i", "1e-3000"));
  fractal = endless_julia(most);
  fractal.formula = "z^2+c+1e-9*(" + series("tan(z/#)", 120) + ")";
  probe.draw("the largest typed map", scene_of({fractal}));
  fractal.iterations = 200;
  probe.draw("the largest typed map, perturbed", scene_of({fractal}, "0.1", "1e-30"));
}

void probe_formulas(const LaunchProbe& probe) {
  const std::string sum = series("sin(#x+y)", 19'000);
  probe.draw("intervals, one sum of 95,000 nodes", scene_of({PlotLayer{sum + "=0"}}));
  probe.draw("intervals, 19,000 gamma functions, in doubles",
             scene_of({PlotLayer{series("gamma(x+y/#)", 19'000) + "=0"}}, "3", "1e-6"));
  probe.draw("intervals, 16,000 alternatives", scene_of({PlotLayer{series("sin(#x)=y", 16'000, " or ")}}));
  const PlotLayer dense{.formula = "sin(90x)=cos(90y)", .line_width = PlotLayer::max_line_width};
  probe.draw("the widest lines everywhere", scene_of({dense}), 1, Poster::max_display_scale);
  probe.draw("a field of 95,000 nodes", scene_of({FieldLayer{sum}}));
  probe.draw("a complex field of 24,000 gamma functions", scene_of({FieldLayer{series("gamma(z/#)", 24'000)}}));
}

// Prime sides are the slowest to transform.
void probe_spectra(const LaunchProbe& probe, int prime_side) {
  const Spectrum twice{.transforms = 2, .taper = Taper::blackman};
  Scene scene = scene_of({FieldLayer{"exp(z^2)"}});
  scene.spectrum = twice;
  scene.spectrum.alone = scene.profile.shown = true;
  probe.draw("a field's spectrum twice, and profile", scene);
  const Size size{prime_side, prime_side};
  const std::vector<double> ones(size.pixels(), 1);
  scene = {.layers = {{ImageLayer()}},
           .image = {.pixels = std::make_shared<const Image>(image_from_values(size, ones, ones))},
           .spectrum = twice};
  probe.draw(("the spectrum of a complex image, " + std::to_string(prime_side) + " a side").c_str(), scene);
}

}  // namespace

void bench_launches(Backend& backend, const BenchSettings& settings) {
  const bool is_cpu = backend.info().is_cpu();
  const Size size = settings.size.value_or(is_cpu ? Size{640, 360} : Size{3840, 2160});
  std::printf("The worst input of each kind at %dx%d\n%-58s %9s %9s\n", size.width, size.height, "", "launches",
              "longest");
  const LaunchProbe probe(backend, size, settings.options);
  probe_fractals(probe);
  probe_formulas(probe);
  constexpr int largest_prime_side = 5791;
  static_assert(size_t{largest_prime_side} * largest_prime_side <= Spectrum::max_values);
  probe_spectra(probe, is_cpu ? 499 : largest_prime_side);

  RenderOptions finest = settings.options;
  finest.samples = RenderOptions::max_samples;
  probe.run("a poster of 65536x65536, most samples", [&](const Progress& progress) {
    const Poster poster{scene_of({FractalLayer()}), {Renderer::max_side, Renderer::max_side}, finest};
    draw_poster(backend, poster, tile_pixels_for(poster), [](auto) {}, progress);
  });
  probe.run("a zoom video", [&](const Progress& progress) {
    const Scene scene = scene_of({FractalLayer{.plane = Plane::mandelbrot}}, "i", "1e-30");
    write_video(backend, {.scenes = {scene}, .size = size, .options = settings.options}, {}, {}, progress);
  });
}

}  // namespace fieldscope
