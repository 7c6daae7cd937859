#include "core/base/stopwatch.h"
#include "core/plot/column_memo.h"
#include "core/plot/kernels.h"
#include "cpu/kernels/entry.h"

namespace fieldscope {
namespace {

// Most tiles are blank.
void run_kernel(Workers& workers, const PixelBand<PlotPainter>& band) {
  constexpr int side = PlotTile::side;
  const PlotPainter& painter = band.body;
  std::atomic<int> next_row = band.first_row / side;
  workers.launch([&](int) {
    for (int row = 0; (row = next_row++) * side < band.end_row;) {
      for (int column = 0; column < painter.grid.tile_columns(); ++column) {
        if (painter.is_blank(column, row)) continue;
        with_best_instructions([&] {
          for (int y = std::max(row * side, band.first_row); y < std::min((row + 1) * side, band.end_row); ++y) {
            for (int x = column * side; x < std::min((column + 1) * side, band.width); ++x) painter(x, y);
          }
        });
      }
    }
  });
}

template <class Real>
void run_kernel(Workers& workers, const PlotLaunch<Real>& launch) {
  const PlotPass<Real>& pass = launch.pass;
  // A tile's pixels go to one thread, as PlotItem::leave needs. Searches are few and long, so they go in fewer.
  const u32 batch = pass.stage == PlotStage::search ? 8 : PlotTile::pixels;
  // Reading the clock costs as much as an instruction or two.
  const u32 steps_between_looks = 1 + 256 / pass.program.length;
  const Stopwatch clock;
  workers.launch([&](int lane) {
    if (static_cast<u32>(lane) >= pass.lanes) return;
    with_best_instructions([&] {
      typename PlotInterpreter<Real, true>::Slots slots;
      PlotInterpreter<Real, true> relation(pass.program, lane, slots);
      run_plot_lane(pass, lane, batch, relation, [&, steps_left = steps_between_looks]() mutable {
        if (--steps_left > 0) return false;
        steps_left = steps_between_looks;
        return clock.elapsed_ms() * 1e6 >= pass.budget_ns;
      });
    });
  });
}

}  // namespace

std::span<const CpuEntry> plot_entries() {
  static constexpr CpuEntry entries[] = {FS_PLOT_KERNELS(FS_CPU_ENTRY)};
  return entries;
}

}  // namespace fieldscope
