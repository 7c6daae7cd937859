// Reads the values of any kind of layer.
#pragma once

#include "core/escape/pixel/sample.h"
#include "core/field/pixel/cell.h"
#include "core/plot/pixel/grid.h"
#include "core/render/pixel/value_grid.h"

namespace fieldscope {

template <class Real>
FS_INLINE Real stored_value(const ValueGrid& grid, const void* plane, u64 index) {
  return grid.form == ValueForm::floats ? Real(static_cast<const float*>(plane)[index])
                                        : Real(static_cast<const double*>(plane)[index]);
}

// Not finite where the layer is undefined.
FS_INLINE Complex<double> value_at(const ValueGrid& grid, int x, int y) {
  const u64 index = u64(y) * grid.width + x;
  switch (grid.form) {
    case ValueForm::polar_cells: {
      const PolarValue value = static_cast<const Cell*>(grid.data)[index].polar();
      const float angle = value.turns * float(2 * half_turn);
      return Complex<double>{cosf(angle), sinf(angle)} * exp2(double(value.octaves));
    }
    case ValueForm::escape_samples: {
      const EscapeSample sample = static_cast<const EscapeSample*>(grid.data)[index];
      return {sample.fate == Fate::escaped ? double(sample.count()) : -1, 0};
    }
    case ValueForm::plot_cells: {
      const PlotTile& tile = static_cast<const PlotTile*>(grid.tiles)[PlotGrid{.width = grid.width}.tile_number(x, y)];
      const Proof proof = PlotGrid::cell_in(tile, static_cast<const PlotCell*>(grid.data), x, y).proof();
      return {proof == Proof::empty ? 0 : proof == Proof::occupied ? 1 : 0.5, 0};
    }
    default:
      if (grid.missing != nullptr && grid.missing[index] != 0) return {not_a_number<double>(), 0};
      return {grid.offset + grid.scale * stored_value<double>(grid, grid.data, index),
              grid.imaginary == nullptr ? 0 : grid.scale * stored_value<double>(grid, grid.imaginary, index)};
  }
}

FS_INLINE bool is_defined(Complex<double> value) {
  return fabs(value.re) < infinity<double>() && fabs(value.im) < infinity<double>();
}

// Bilinear samples at even steps along a line; the modulus, of complex values.
struct SampleLine {
  ValueGrid grid;
  double x0, y0, dx, dy;
  int count;
  double* values;

  FS_INLINE int width() const { return count; }
  FS_INLINE static int height() { return 1; }

  FS_INLINE void operator()(int index, int /*row*/) const {
    const double x = clamped(x0 + index * dx, 0.0, grid.width - 1.0);
    const double y = clamped(y0 + index * dy, 0.0, grid.height - 1.0);
    Complex<double> sum{0, 0};
    for (int corner = 0; corner < 4; ++corner) {
      const int column = int(x) + corner % 2, row = int(y) + corner / 2;
      const double weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
      if (weight > 0) sum = sum + value_at(grid, column, row) * weight;
    }
    values[index] = !is_defined(sum) ? not_a_number<double>() : grid.is_complex() ? hypot(sum.re, sum.im) : sum.re;
  }
};

}  // namespace fieldscope
