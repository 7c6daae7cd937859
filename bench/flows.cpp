#include "bench/flows.h"

#include <cstdio>

#include "bench/scenes.h"
#include "core/base/stopwatch.h"
#include "core/render/buffer.h"

namespace fieldscope {
namespace {

class FlowTimer {
 public:
  FlowTimer(Backend& backend, Size size, const RenderOptions& options)
      : backend_(backend), renderer_(backend), size_(size), options_(options), pixels_(backend, size.pixels()) {
    options_.interactive = true;
  }

  // The layer has a slider a.
  void measure(const char* name, const Layer& layer) {
    Scene scene = scene_of(layer, "0", "8");
    scene.axes = scene.grid = true;
    std::vector<double> planning;
    const auto move = [&] {
      scene.parameters = {{"a", Decimal::from_double(1 + 1e-3 * double(planning.size()))}};
      const Stopwatch clock;
      renderer_.show(scene, size_, options_);
      while (!renderer_.is_finished()) renderer_.work(0);
      paint();
      planning.push_back(renderer_.status().prepare_ms);
      return clock.elapsed_ms();
    };
    move();
    backend_.reset_launch_stats();
    const double moved = median_ms(move);
    const double frame = median_ms(
        [&] {
          const Stopwatch clock;
          paint();
          return clock.elapsed_ms();
        },
        200);
    std::printf("%-36s %12.2f %12.2f %12.2f %12.2f  %s\n", name, moved, median(planning), frame,
                backend_.launch_stats().longest_ms, renderer_.status().layers.front().warning.c_str());
  }

 private:
  void paint() {
    renderer_.paint({pixels_.data(), size_.width, size_.height});
    backend_.finish();
  }

  Backend& backend_;
  Renderer renderer_;
  Size size_;
  RenderOptions options_;
  Buffer<Rgba> pixels_;
};

}  // namespace

void bench_flows(Backend& backend, const BenchSettings& settings) {
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{1280, 720} : Size{3840, 2160});
  std::printf("Curves and flows at %dx%d, in ms, with axes and grid, painting included\n", size.width, size.height);
  std::printf("%-36s %12s %12s %12s %12s\n", "", "slider moved", "of it, host", "next frame", "top launch");
  const std::string pendulum = "x' = y; y' = -a sin x";
  FlowTimer timer(backend, size, settings.options);
  timer.measure("a labelled point", {CurveLayer{"(a, sin a) \"$a = {=a}$\""}});
  timer.measure("a Lissajous figure", {CurveLayer{"(5cos(13t + a), 3sin(12t))"}});
  timer.measure("the image of a grid", {CurveLayer{"grid(z + a/z, (-3, -3), (3, 3), 40)"}});
  timer.measure("a phase portrait with all its marks",
                {FlowLayer{.formula = pendulum + " - y/5; (2, 1)", .nullclines = true, .equilibria = true}});
  timer.measure("1,000 solutions of the pendulum", {FlowLayer{.formula = pendulum, .solutions = 1000}});
  timer.measure("the same, damped", {FlowLayer{.formula = pendulum + " - y/5", .solutions = 1000}});
  timer.measure("a million particles", {FlowLayer{.formula = pendulum, .arrows = false, .particles = 1'000'000}});
}

}  // namespace fieldscope
