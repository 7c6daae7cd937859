// A layer's values where they lie in back-end memory, in whatever form the layer keeps them.
#pragma once

#include "core/escape/pixel/sample.h"
#include "core/field/pixel/cell.h"
#include "core/plot/pixel/grid.h"

namespace fieldscope {

enum class ValueForm { floats, doubles, polar_cells, escape_samples, plot_cells };

struct ValueGrid {
  ValueForm form;
  int width, height;
  const void* data;

  // For floats and doubles.
  const void* imaginary = nullptr;
  const u8* missing = nullptr;
  double offset = 0, scale = 1;  // Floats are below 2 in size until these are applied.

  PlotGrid plot{};

  FS_INLINE bool is_complex() const { return imaginary != nullptr || form == ValueForm::polar_cells; }

  // Not finite where the layer is undefined.
  FS_INLINE Complex<double> at(int x, int y) const {
    const u64 index = u64(y) * width + x;
    switch (form) {
      case ValueForm::polar_cells: {
        const PolarValue value = static_cast<const Cell*>(data)[index].polar();
        const float angle = value.turns * float(2 * half_turn);
        return Complex<double>{cosf(angle), sinf(angle)} * exp2(double(value.octaves));
      }
      case ValueForm::escape_samples: {
        const EscapeSample sample = static_cast<const EscapeSample*>(data)[index];
        return {sample.fate == Fate::escaped ? double(sample.count) : -1, 0};
      }
      case ValueForm::plot_cells: {
        const Proof proof = plot.cell_at(x, y).proof();
        return {proof == Proof::empty ? 0 : proof == Proof::occupied ? 1 : 0.5, 0};
      }
      default:
        if (missing != nullptr && missing[index] != 0) return {not_a_number<double>(), 0};
        return {offset + scale * stored<double>(data, index),
                imaginary == nullptr ? 0 : scale * stored<double>(imaginary, index)};
    }
  }

  template <class Real>
  FS_INLINE Real stored(const void* plane, u64 index) const {
    return form == ValueForm::floats ? Real(static_cast<const float*>(plane)[index])
                                     : Real(static_cast<const double*>(plane)[index]);
  }
};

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
      if (weight > 0) sum = sum + grid.at(column, row) * weight;
    }
    values[index] = !is_defined(sum) ? not_a_number<double>() : grid.is_complex() ? hypot(sum.re, sum.im) : sum.re;
  }
};

}  // namespace fieldscope
