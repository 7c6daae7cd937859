// The passes before and after a Fourier transform.
#pragma once

#include "core/analysis/pixel/values.h"

namespace fieldscope {

// What a pass learns of all its values. Only integers are combined, so no order of threads can change the outcome.
struct Tally {
  static constexpr int rows = 8;  // That one call of a pass covers; it keeps that many loads in flight.

  u64 peak_bits;  // Of the largest size, as a double.
  u64 missing;
  u64 exponents;  // The sum of the sizes' biased exponents, as floats.

  FS_INLINE double peak() const { return bit_cast<double>(peak_bits); }
  FS_INLINE void add(const Tally& other) {
    peak_bits = greater(peak_bits, other.peak_bits);
    missing += other.missing;
    exponents += other.exponents;
  }
};

// Adds body(x, y), for all of its width() and height(), to *total.
template <class Body>
struct TallyJob {
  static constexpr int block_width = 32, block_height = 8;
  static constexpr int block_threads = block_width * block_height, blocks_per_multiprocessor = 0;

  Body body;
  Tally* total;
};

// Finds the peak and counts the missing values.
struct SurveyValues {
  ValueGrid grid;

  FS_INLINE int width() const { return grid.width; }
  FS_INLINE int height() const { return divide_up(grid.height, Tally::rows); }

  FS_INLINE Tally operator()(int x, int band) const {
    Tally tally{};
    for (int y = band * Tally::rows; y < lesser((band + 1) * Tally::rows, grid.height); ++y) {
      const Complex<double> value = value_at(grid, x, y);
      tally.add(is_defined(value) ? Tally{bit_cast<u64>(greater(fabs(value.re), fabs(value.im))), 0, 0}
                                  : Tally{0, 1, 0});
    }
    return tally;
  }
};

// Writes the transform's input: scaled so that nothing overflows, tapered, and with 0 for what is missing.
template <class Real>
struct GatherValues {
  ValueGrid grid;
  double factor;
  const Real* taper;  // For each column and then each row, or null.
  Real* out;          // Pairs, for complex values.

  FS_INLINE int width() const { return grid.width; }
  FS_INLINE int height() const { return grid.height; }

  FS_INLINE void operator()(int x, int y) const {
    const Complex<double> value = value_at(grid, x, y);
    const Real weight = taper == nullptr ? 1 : taper[x] * taper[grid.width + y];
    const auto part = [&](double number) { return is_defined(value) ? Real(number * factor) * weight : 0; };
    const u64 index = u64(y) * grid.width + x;
    if (grid.is_complex()) {
      out[2 * index] = part(value.re);
      out[2 * index + 1] = part(value.im);
    } else {
      out[index] = part(value.re);
    }
  }
};

template <class Real>
struct alignas(2 * sizeof(Real)) Wave {
  Real re, im;
};

// fftshift(abs(waves)). Real input has only the left half of its waves, and each of those gives two magnitudes.
template <class Real>
struct CentreMagnitudes {
  const Wave<Real>* waves;
  int wave_columns, columns, rows;
  Real* magnitudes;

  FS_INLINE int width() const { return wave_columns; }
  FS_INLINE int height() const { return divide_up(rows, Tally::rows); }

  // Of a frequency from -count to count.
  FS_INLINE static int place(int frequency, int count) {
    const int shifted = frequency + count / 2;
    return shifted < 0 ? shifted + count : shifted >= count ? shifted - count : shifted;
  }

  FS_INLINE Tally operator()(int x, int band) const {
    Wave<Real> loaded[Tally::rows];
    FS_UNROLL
    for (int i = 0; i < Tally::rows; ++i)
      loaded[i] = waves[u64(lesser(band * Tally::rows + i, rows - 1)) * wave_columns + x];
    const bool has_twin = x > 0 && columns - x >= wave_columns;
    Real peak = 0;
    u32 exponents = 0;
    FS_UNROLL
    for (int i = 0; i < Tally::rows; ++i) {
      const int y = band * Tally::rows + i;
      if (y >= rows) break;
      const Real size = sqrt(fma(loaded[i].re, loaded[i].re, loaded[i].im * loaded[i].im));
      magnitudes[u64(place(y, rows)) * columns + place(x, columns)] = size;
      if (has_twin) magnitudes[u64(place(-y, rows)) * columns + place(-x, columns)] = size;
      peak = greater(peak, size);
      exponents += bit_cast<u32>(float(size)) >> 23;
    }
    return {bit_cast<u64>(double(peak)), 0, has_twin ? 2 * exponents : exponents};
  }
};

}  // namespace fieldscope
