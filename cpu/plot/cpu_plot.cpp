#include "cpu/plot/cpu_plot.h"

#include "core/base/stopwatch.h"
#include "cpu/workers.h"

namespace fieldscope {
namespace {

class CpuPlotKernels final : public PlotKernels {
 public:
  explicit CpuPlotKernels(Workers& workers) : workers_(workers) {}

  u32 lanes() const override { return workers_.count(); }
  bool has_warps() const override { return false; }
  std::unique_ptr<CompiledPlot> compile(const PlotTape& /*tape*/) override { return nullptr; }

  void run(const PlotPass<float>& pass, CompiledPlot* /*compiled*/) override { run_lanes(pass); }
  void run(const PlotPass<double>& pass, CompiledPlot* /*compiled*/) override { run_lanes(pass); }

  void outline(const PlotOutliner& outliner) override {
    constexpr int length = PlotOutliner::row_length;
    workers_.for_each_pixel(length, divide_up(static_cast<int>(outliner.count), length), outliner);
  }

  void paint(const PlotPainter& painter) override {
    constexpr int side = PlotTile::side;
    const PlotGrid grid = painter.grid;
    std::atomic<int> next_row = 0;
    workers_.launch([&](int) {
      for (int row = 0; (row = next_row++) < grid.tile_rows();) {
        for (int column = 0; column < grid.tile_columns(); ++column) {
          if (painter.is_blank(column, row)) continue;
          with_best_instructions([&] {
            for (int y = row * side; y < std::min((row + 1) * side, grid.height); ++y) {
              for (int x = column * side; x < std::min((column + 1) * side, grid.width); ++x) painter(x, y);
            }
          });
        }
      }
    });
  }

 private:
  template <class Real>
  void run_lanes(const PlotPass<Real>& pass) {
    // A tile's pixels go to one thread, as PlotItem::leave needs. Searches are few and long, so they go in fewer.
    const u32 batch = pass.stage == PlotStage::search ? 8 : PlotTile::pixels;
    // Reading the clock costs as much as an instruction or two.
    const u32 steps_between_looks = 1 + 256 / pass.program.length;
    const Stopwatch clock;
    workers_.launch([&](int lane) {
      if (static_cast<u32>(lane) >= pass.lanes) return;
      with_best_instructions([&] {
        typename PlotInterpreter<Real>::Slots slots;
        PlotInterpreter<Real> relation(pass.program, lane, slots);
        run_plot_lane(pass, lane, batch, relation, [&, steps_left = steps_between_looks]() mutable {
          if (--steps_left > 0) return false;
          steps_left = steps_between_looks;
          return clock.elapsed_ms() * 1e6 >= pass.budget_ns;
        });
      });
    });
  }

  Workers& workers_;
};

}  // namespace

std::unique_ptr<PlotKernels> make_cpu_plot(Workers& workers) { return std::make_unique<CpuPlotKernels>(workers); }

}  // namespace fieldscope
