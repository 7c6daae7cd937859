#include "core/analysis/kernels.h"
#include "core/export/kernels.h"
#include "core/image/kernels.h"
#include "core/overlay/kernels.h"
#include "core/picture/kernels.h"
#include "cpu/kernels/entry.h"

namespace fieldscope {
namespace {

void run_kernel(Workers& /*workers*/, const PixelBand<ClearCanvas>& band) {
  for (int y = band.first_row; y < band.end_row; ++y)
    std::fill_n(&band.body.canvas.at(0, y), band.width, band.body.colour);
}

void run_kernel(Workers& workers, const PixelBand<PaintGrid>& band) {
  const PaintGrid& grid = band.body;
  if (!grid.upright || grid.polar) return workers.for_each_pixel(band.width, band.first_row, band.end_row, grid);
  // Upright lines depend on the column or on the row alone, so nearly all pixels cost one look-up.
  const int by_column = grid.lines[0].across_x != 0 ? 0 : 1;
  std::vector<PaintGrid::Distances> columns(band.width), rows(band.end_row);
  for (int x = 0; x < band.width; ++x) columns[x] = grid.distances(grid.lines[by_column], x, 0);
  for (int y = band.first_row; y < band.end_row; ++y) rows[y] = grid.distances(grid.lines[1 - by_column], 0, y);
  const float reach = 2 * grid.width;
  workers.for_each_pixel(band.width, band.first_row, band.end_row,
                         [grid, reach, column = columns.data(), row = rows.data()](int x, int y) {
                           const float to_line =
                               lesser(lesser(column[x].minor, column[x].major), lesser(row[y].minor, row[y].major));
                           if (to_line < reach || lesser(column[x].axis, row[y].axis) < 4 * reach) {
                             grid.paint(x, y, column[x], row[y]);
                           }
                         });
}

// Too little work to share out.
void run_kernel(Workers& /*workers*/, const PixelBand<PaintStamps>& band) {
  PaintStamps whole = band.body;
  whole.lanes = 1;
  for (int index = band.first_row; index < band.end_row; ++index) whole(0, index);
}

template <class Body>
void run_kernel(Workers& workers, const TallyJob<Body>& job) {
  std::vector<Tally> bands(job.body.height());
  std::atomic<int> next = 0;
  workers.launch([&](int) {
    with_best_instructions([&] {
      for (int band = next++; band < job.body.height(); band = next++) {
        Tally sum{};
        for (int x = 0; x < job.body.width(); ++x) sum.add(job.body(x, band));
        bands[band] = sum;
      }
    });
  });
  for (const Tally& band : bands) job.total->add(band);
}

}  // namespace

std::span<const CpuEntry> picture_entries() {
  static constexpr CpuEntry entries[] = {FS_RENDER_KERNELS(FS_CPU_ENTRY) FS_OVERLAY_KERNELS(FS_CPU_ENTRY)
                                             FS_IMAGE_KERNELS(FS_CPU_ENTRY) FS_ANALYSIS_KERNELS(FS_CPU_ENTRY)
                                                 FS_PICTURE_KERNELS(FS_CPU_ENTRY) FS_EXPORT_KERNELS(FS_CPU_ENTRY)};
  return entries;
}

}  // namespace fieldscope
