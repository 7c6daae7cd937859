#include "bench/plots.h"

#include <cstdio>

#include "bench/plots_listing.h"
#include "bench/plots_relations.h"
#include "bench/temporary_code_cache.h"
#include "core/base/stopwatch.h"
#include "core/formula/formula.h"
#include "core/render/buffer.h"

namespace fieldscope {
namespace {

// Milliseconds from a change to each stage of the picture, painting included.
struct Stages {
  double usable = 0, smooth = 0, finished = 0, computing = 0;
};

struct Figures {
  std::string_view name;
  Stages first, moved;
  double longest_launch = 0, compiled = 0, optimised = 0;
};

class PlotTimer {
 public:
  PlotTimer(Backend& backend, Size size, const RenderOptions& options)
      : backend_(backend), renderer_(backend), size_(size), options_(options), pixels_(backend, size.pixels()) {}

  Stages time(const Scene& scene) {
    const Stopwatch clock;
    Stages stages;
    renderer_.show(scene, size_, options_);
    while (!renderer_.is_finished()) {
      renderer_.work(0);
      const LayerStatus status = renderer_.status().layers.front();
      if (stages.usable == 0 && status.sharp) stages.usable = clock.elapsed_ms();
      if (stages.smooth == 0 && (status.activity.empty() || status.activity == "refining"))
        stages.smooth = clock.elapsed_ms();
    }
    const double finished = clock.elapsed_ms();
    renderer_.paint({pixels_.data(), size_.width, size_.height});
    backend_.finish();
    const double painting = clock.elapsed_ms() - finished;
    return {stages.usable + painting, stages.smooth + painting, finished + painting, renderer_.status().compute_ms};
  }

  Figures measure(const BenchRelation& relation, const std::string& formula) {
    const auto edge = [&](size_t index) { return Decimal::from_double(relation.bounds.at(index)); };
    Scene scene{.layers = {{PlotLayer{formula}}}, .view = view_from_bounds(edge(0), edge(1), edge(2), edge(3))};
    const std::vector<std::string> sliders = parse_formula(formula, Dialect::relation).graph.parameters();
    backend_.reset_launch_stats();
    cache_.empty();
    const Stopwatch clock;
    Figures figures{relation.name, time(scene)};
    backend_.wait_for_compiler();
    figures.compiled = clock.elapsed_ms();

    std::vector<Stages> runs;
    const auto move = [&] {
      const double nudge = runs.size() % 2 == 0 ? 1e-3 : -1e-3;
      // Moving the view outdates the same work as moving a slider.
      if (sliders.empty()) scene.view = panned(scene.view, size_, {100 * nudge, 0});
      if (!sliders.empty()) scene.parameters = {{sliders.front(), Decimal::from_double(1 + nudge)}};
      return runs.emplace_back(time(scene)).finished;
    };
    // Drawing it again asks for the code that takes longer to compile.
    move();
    backend_.wait_for_compiler();
    figures.optimised = clock.elapsed_ms();
    median_ms(move);
    runs.erase(runs.begin());
    for (const auto stage : {&Stages::usable, &Stages::smooth, &Stages::finished, &Stages::computing}) {
      std::vector<double> times(runs.size());
      std::ranges::transform(runs, times.begin(), stage);
      figures.moved.*stage = median(times);
    }
    figures.longest_launch = backend_.launch_stats().longest_ms;

    const LayerStatus status = renderer_.status().layers.front();
    std::printf("%-16s %8.2f %8.2f %8.0f %8.2f %8.2f %8.2f %8.2f %10llu  %s\n", std::string(relation.name).c_str(),
                figures.first.usable, figures.first.smooth, figures.compiled, figures.moved.usable,
                figures.moved.smooth, figures.moved.finished, figures.longest_launch,
                static_cast<unsigned long long>(status.undecided_pixels.value_or(0)), status.number_type.c_str());
    return figures;
  }

 private:
  Backend& backend_;
  Renderer renderer_;
  Size size_;
  RenderOptions options_;
  Buffer<Rgba> pixels_;
  TemporaryCodeCache cache_{backend_};
};

void summarise(const char* label, const std::vector<Figures>& all, double (*figure)(const Figures&)) {
  std::vector<double> values(all.size());
  std::ranges::transform(all, values.begin(), figure);
  const Figures worst = std::ranges::max(all, {}, figure);
  std::printf("%-42s median %8.2f   worst %8.2f (%s)\n", label, median(values), figure(worst),
              std::string(worst.name).c_str());
}

void print_headings(Size size) {
  std::printf("Plots at %dx%d, in ms, painting included\n", size.width, size.height);
  std::printf("%-16s %26s %26s %8s\n", "", "new formula", "slider moved", "longest");
  std::printf("%-16s %8s %8s %8s %8s %8s %8s %8s %10s  %s\n", "", "usable", "smooth", "compiled", "usable", "smooth",
              "finished", "launch", "undecided", "numbers");
}

}  // namespace

void bench_loops(Backend& backend, const BenchSettings& settings) {
  const Size size = settings.size.value_or(backend.info().is_cpu() ? Size{1280, 720} : Size{3840, 2160});
  PlotTimer timer(backend, size, settings.options);
  timer.time({.layers = {{PlotLayer{"sin(x)=1"}}}});
  print_headings(size);
  for (const BenchRelation& relation : bench_loop_relations) timer.measure(relation, std::string(relation.formula));
}

void bench_plots(Backend& backend, const BenchSettings& settings) {
  const Size usual = backend.info().is_cpu() ? Size{512, 512} : Size{3840, 2160};
  const Size size = settings.size.value_or(settings.file ? Size{1024, 1024} : usual);
  PlotTimer timer(backend, size, settings.options);
  // Buffers and kernels are loaded once for a window, not once for a formula.
  timer.time({.layers = {{PlotLayer{"sin(x)=1"}}}});
  backend.wait_for_compiler();

  print_headings(size);
  std::vector<Figures> all;
  if (settings.file) {
    all.push_back(
        timer.measure({"file", "", {-1, 1, -1, 1}}, relation_from_listing(*settings.file).value_or(*settings.file)));
  } else {
    // The condition gives each a slider without changing its graph.
    for (const BenchRelation& relation : bench_relations) {
      all.push_back(timer.measure(relation, "(" + std::string(relation.formula) + ") and a>0"));
    }
  }
  summarise("slider to anti-aliased picture", all, [](const Figures& one) { return one.moved.smooth; });
  summarise("slider to usable picture", all, [](const Figures& one) { return one.moved.usable; });
  summarise("slider to fully refined, without painting", all, [](const Figures& one) { return one.moved.computing; });
  summarise("new formula to first picture, interpreted", all, [](const Figures& one) { return one.first.usable; });
  if (!backend.info().is_cpu() && !settings.file) {
    summarise("new formula to compiled code, uncached", all, [](const Figures& one) { return one.compiled; });
    summarise("new formula to fastest code, uncached", all, [](const Figures& one) { return one.optimised; });
  }
  summarise("longest launch", all, [](const Figures& one) { return one.longest_launch; });
  std::printf("peak memory in buffers: %zu MB\n", backend.peak_device_bytes() >> 20);
}

}  // namespace fieldscope
