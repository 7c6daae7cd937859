#include "bench/images.h"

#include <cmath>
#include <cstdio>
#include <random>

#include "core/analysis/profile.h"
#include "core/analysis/spectrum_transform.h"
#include "core/base/stopwatch.h"
#include "core/image/image_renderer.h"
#include "core/image/make_image.h"
#include "core/scene/placement.h"

namespace fieldscope {
namespace {

constexpr Size camera{2448, 2048}, screen{3840, 2160};

// A noisy grating.
Scene test_scene(Size size, ImageKind kind) {
  std::minstd_rand dice(1);  // NOLINT(cert-msc*): every run times the same image.
  const auto level = [&](size_t pixel, int /*channel*/) {
    return int(120 + 80 * std::sin(double(pixel % size.width) / 4)) + int(dice() % 32);
  };
  return {.layers = {{ImageLayer()}},
          .image = {.pixels = std::make_shared<const Image>(image_from_levels(size, kind, 255, level))}};
}

void report(Backend& backend, const char* name, const std::function<void()>& run) {
  const double device_ms = median_launch_ms(backend, run);
  const double wall_ms = median_ms([&] {
    const Stopwatch clock;
    run();
    backend.finish();
    return clock.elapsed_ms();
  });
  std::printf("%-52s %9.3f %9.3f\n", name, device_ms, wall_ms);
}

void time_spectra(Backend& backend, const Scene& scene, size_t bytes_before) {
  const Size size = scene.image.pixels->size;
  const auto layer = make_image_renderer(backend);
  layer->start(scene.layers.front(), scene, size, {});
  const ValueGrid values = layer->value_grid();
  SpectrumTransform transform(backend);
  Buffer<double> samples(backend);
  const auto time = [&](const char* name, SpectrumRecipe recipe) {
    report(backend, name, [&] {
      transform.compute(values, recipe);
      measure_profile(backend, samples, transform.magnitudes(), {}, {.transforms = recipe.transforms});
    });
  };
  const auto report_memory = [&] {
    // Only a new peak can be told from those of earlier suites.
    if (backend.peak_device_bytes() == bytes_before) return;
    std::printf("  memory, image included: %.1f bytes a pixel\n",
                double(backend.peak_device_bytes()) / double(size.pixels()));
  };
  time("spectrum once, and profile", {1});
  time("spectrum twice, and profile", {2});
  time("spectrum twice with a Hann window, and profile", {2, Taper::hann});
  report_memory();
  time("spectrum twice in doubles, as for files, and profile", {2, Taper::none, true});
  report_memory();
}

void time_rotation(Backend& backend, const char* name, Scene scene, Interpolation interpolation) {
  const Buffer<Rgba> pixels(backend, screen.pixels());
  Renderer renderer(backend);
  scene.image.interpolation = interpolation;
  // Near enough that the image covers every pixel at any angle.
  const Size size = scene.image.pixels->size;
  scene.view = fitted_view(*scene.image.pixels, size);
  scene.view.span = Decimal::from_double(0.48 * std::min(size.width, size.height));
  scene.view.rotation_degrees = 30;
  report(backend, name, [&] {
    scene.view.rotation_degrees += 1;
    renderer.show(scene, screen, {.interactive = true});
    renderer.finish();
    renderer.paint({pixels.data(), screen.width, screen.height});
  });
}

}  // namespace

void bench_images(Backend& backend, const BenchSettings& settings) {
  const Size size = settings.size.value_or(camera);
  validate_image_size(size.width, size.height, ImageKind::colour);
  std::printf("An image of %dx%d, in ms\n%-52s %9s %9s\n", size.width, size.height, "", "launches", "wall");
  const Scene grey = test_scene(size, ImageKind::grey);
  time_spectra(backend, grey, backend.peak_device_bytes());
  time_rotation(backend, "rotation to 3840x2160, nearest", grey, Interpolation::nearest);
  time_rotation(backend, "rotation to 3840x2160, linear", grey, Interpolation::linear);
  time_rotation(backend, "rotation to 3840x2160, cubic", grey, Interpolation::cubic);
  time_rotation(backend, "rotation to 3840x2160, cubic, in colour", test_scene(size, ImageKind::colour),
                Interpolation::cubic);
}

}  // namespace fieldscope
