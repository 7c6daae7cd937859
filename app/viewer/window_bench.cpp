#include "app/viewer/window_bench.h"

#include <cmath>
#include <cstdio>
#include <utility>

#include "app/viewer/viewer.h"
#include "bench/locations.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr Size drag_size{3840, 2160}, scroll_size{1920, 1080};
constexpr int drag_frames = 100;
// A notch of the wheel in every frame, which is faster than a hand; deeper places are approached faster still.
constexpr double octaves_a_frame = 0.5;
constexpr int most_scroll_frames = 1200;

void settle(Viewer& viewer) {
  if (!viewer.run_until_rest()) throw MissingCapability("the window was closed before the benchmark ended");
}

// Lets `edit` change the scene before each frame, given the share of the script that is then done.
void run_script(Viewer& viewer, const std::string& name, int frames, const std::function<void(Scene&, double)>& edit) {
  Scene& scene = viewer.workspace().scene;
  edit(scene, 0);
  settle(viewer);
  viewer.backend().wait_for_compiler();
  viewer.backend().reset_launch_stats();
  viewer.frame_times() = {};
  int sharp_frames = 0;
  for (int frame = 1; frame <= frames; ++frame) {
    edit(scene, double(frame) / frames);
    viewer.frame();
    sharp_frames += viewer.readout().render.sharp ? 1 : 0;
  }
  const auto [times, panels, compute, present] = viewer.frame_times();
  viewer.backend().finish();
  const LaunchStats kernels = viewer.backend().launch_stats();
  const Stopwatch finishing;
  settle(viewer);
  const Size size = viewer.workspace().picture;
  std::printf("%-22s %4dx%-4d %6d %7.2f %7.2f %7.2f %7.1f%% %5.0f%% %7.2f %7.0f %9zu %7zu\n", name.c_str(), size.width,
              size.height, frames, times.quantile(0.5), times.quantile(0.99), times.quantile(1),
              100 * times.share_within(16), 100.0 * sharp_frames / frames, viewer.readout().launches.longest_ms,
              finishing.elapsed_ms(), viewer.backend().peak_device_bytes() >> 20, peak_resident_bytes() >> 20);
  std::printf("  medians by stage: panels %.2f, compute %.2f, colour and present %.2f\n", panels.quantile(0.5),
              compute.quantile(0.5), present.quantile(0.5));
  std::printf("  means a frame: %.1f launches, %.2f ms in kernels\n", double(kernels.launches) / frames,
              kernels.total_ms / frames);
  std::fflush(stdout);
}

FractalLayer& fractal_of(Scene& scene) { return *drawn_fractal(scene); }

// Along a stretch of the real slider around the opening picture.
void drag_c(Scene& scene, double share) {
  fractal_of(scene).c.re = Decimal::from_double(std::lerp(-0.85, -0.75, share));
}

// The finished, anti-aliased field is painted anew, so the only kernel is the colour kernel.
void recolour(Scene& scene, double share) { fractal_of(scene).colouring.offset = share; }

// Three more colourings of the same orbits: by a mean, by a trap, and by final values.
Scene with_blended_colourings(Scene scene) {
  const auto add = [&](const char* formula, const char* palette, BlendMode mode) {
    FractalLayer linked = fractal_of(scene);
    linked.is_linked = true;
    linked.colouring = {.palette = palette, .outside = formula};
    scene.layers.push_back({.content = linked, .opacity = 0.6, .blend = mode});
  };
  add("0.5 + mean(im(sign(z)^5))", "grey", BlendMode::overlay);
  add("sqrt(least(|z|))", "ocean", BlendMode::hue);
  add("-ln(distance)/12", "grey", BlendMode::multiply);
  return scene;
}

void explore(Viewer& viewer) {
  Workspace& workspace = viewer.workspace();
  const Scene plain = std::exchange(workspace.scene, with_blended_colourings(workspace.scene));
  run_script(viewer, "drag c, 4 colourings", drag_frames, drag_c);
  workspace.scene = plain;
  run_script(viewer, "recolour", drag_frames, recolour);
  FractalColouring lit;
  lit.filaments = lit.relief = true;
  fractal_of(workspace.scene).colouring = lit;
  run_script(viewer, "recolour, lit", drag_frames, recolour);
  workspace.aids.inset = true;
  run_script(viewer, "drag c, lit, inset", drag_frames, drag_c);

  // Now it is the inset that changes, and the pin's orbit with it.
  workspace.scene = find_preset("mandelbrot").scene;
  fractal_of(workspace.scene).colouring = lit;
  run_script(viewer, "drag pin, lit, inset", drag_frames, [&](Scene scene, double share) {
    drag_c(scene, share);
    workspace.aids.pinned_orbit = fractal_of(scene).c;
  });
}

void scroll_to(Viewer& viewer, const Location& location) {
  const View home = find_preset("mandelbrot").scene.view;
  const Size size = viewer.workspace().picture;
  const PixelPoint middle = middle_of(size);
  const PixelPoint pointer = pixel_of(home, size, location.view.center);
  const double octaves = log2_span(home) - log2_span(location.view);
  const int frames = clamped(static_cast<int>(std::ceil(octaves / octaves_a_frame)), 1, most_scroll_frames);
  View target = location.view;
  run_script(viewer, "scroll " + location.name, frames, [&](Scene& scene, double share) {
    // As under a wheel, the place stays under the pointer while the centre moves in every frame.
    const double decades = (log2_span(home) - share * octaves) * std::log10(2.0);
    target.span = Decimal::parse(std::to_string(std::pow(10, decades - std::floor(decades))) + "e" +
                                 std::to_string(std::lround(std::floor(decades))));
    scene.view = panned(target, size, pointer - middle);
  });
}

}  // namespace

void bench_window(Backend& backend, const BenchSettings& settings) {
  const std::vector<Location> locations = read_locations(settings.file);
  const ViewerSettings window{.backend = backend.info().is_cpu() ? BackendChoice::cpu : BackendChoice::cuda,
                              .render = settings.options,
                              .wait_for_display = false};
  {
    Viewer viewer(presets().front().scene, window);
    viewer.resize_picture(settings.size.value_or(drag_size));
    std::printf(
        "Whole frames up to the swap, in ms; present: %s. Iteration limits are automatic. \"Sharp\" frames showed\n"
        "every pixel of their own scene; \"finish\" is from the last frame to the anti-aliased picture.\n"
        "\"Lit\" is with filaments (the distance estimate) and relief.\n\n",
        viewer.readout().present.c_str());
    std::printf("%-22s %-9s %6s %7s %7s %7s %8s %6s %7s %7s %9s %7s\n", "script", "picture", "frames", "median", "p99",
                "worst", "<= 16", "sharp", "launch", "finish", "device MB", "host MB");
    run_script(viewer, "drag c", drag_frames, drag_c);
    explore(viewer);
  }
  for (const Location& location : locations) {
    Viewer viewer(find_preset("mandelbrot").scene, window);
    viewer.resize_picture(settings.size.value_or(scroll_size));
    settle(viewer);
    scroll_to(viewer, location);
  }
}

}  // namespace fieldscope
