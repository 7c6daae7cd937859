#include "cpu/overlay/cpu_overlay.h"

#include "core/export/pixel/key_blend.h"

namespace fieldscope {
namespace {

class CpuOverlay final : public OverlayKernels {
 public:
  explicit CpuOverlay(Workers& workers) : workers_(&workers) {}

  void paint(const PaintGrid& grid) override {
    const int width = grid.canvas.width, height = grid.canvas.height;
    if (!grid.upright) return workers_->for_each_pixel(width, height, grid);
    // Upright lines depend on the column or on the row alone, so nearly all pixels cost one look-up.
    const int by_column = grid.lines[0].across_x != 0 ? 0 : 1;
    std::vector<PaintGrid::Distances> columns(width), rows(height);
    for (int x = 0; x < width; ++x) columns[x] = grid.distances(grid.lines[by_column], x, 0);
    for (int y = 0; y < height; ++y) rows[y] = grid.distances(grid.lines[1 - by_column], 0, y);
    const float reach = 2 * grid.width;
    workers_->for_each_pixel(width, height, [grid, reach, column = columns.data(), row = rows.data()](int x, int y) {
      if (column[x].minor < reach || row[y].minor < reach || lesser(column[x].axis, row[y].axis) < 4 * reach) {
        grid.paint(x, y, column[x], row[y]);
      }
    });
  }

  void paint(const PaintStamps& stamps) override {
    PaintStamps whole = stamps;
    whole.lanes = 1;
    for (int index = 0; index < whole.count; ++index) whole(0, index);
  }

  void paint(const BlendKeys& keys) override { workers_->for_each_pixel(keys.canvas.width, keys.canvas.height, keys); }

 private:
  Workers* workers_;
};

}  // namespace

std::unique_ptr<OverlayKernels> make_cpu_overlay(Workers& workers) { return std::make_unique<CpuOverlay>(workers); }

}  // namespace fieldscope
