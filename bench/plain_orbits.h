// The loops that anyone would write first, to compare against: one pixel, a test at every step, and only a count.
#pragma once

#include "core/escape/pixel/direct_view.h"
#include "core/render/pixel/band.h"

namespace fieldscope {

template <class Real, int power>
struct PlainOrbits {
  DirectView<Real> view;
  Real radius_squared;
  u32 limit;
  int width, height;
  u32* counts;

  FS_INLINE void operator()(int column, int row) const {
    const Complex<Real> point =
        view.point(float(column) + 0.5F - float(width) / 2, float(height) / 2 - float(row) - 0.5F);
    const Complex<Real> c = view.is_julia ? view.julia_c : point;
    Real x = view.is_julia ? point.re : 0;
    Real y = view.is_julia ? point.im : 0;
    u32 n = 0;
    // NOLINTNEXTLINE(bugprone-float-loop-counter): the counter is n.
    for (Real xx = x * x, yy = y * y; n < limit && xx + yy <= radius_squared; ++n, xx = x * x, yy = y * y) {
      y = power == 2 ? fma(x + x, y, c.im) : fma(y, fma(Real(3), xx, -yy), c.im);
      x = power == 2 ? fma(x, x, c.re - yy) : fma(x, fma(Real(-3), yy, xx), c.re);
    }
    counts[row * width + column] = n;
  }
};

// Does nothing but fused multiply-adds.
template <class Real>
struct FmaChains {
  static constexpr int chains = 8, rounds = 16, steps_a_round = 64;
  static constexpr int width = 1024, height = 4096;

  Real factor, addend;
  Real* sink;

  FS_INLINE void operator()(int x, int y) const {
    Real values[chains];
    for (int chain = 0; chain < chains; ++chain) values[chain] = Real(x + y + chain);
    FS_NO_UNROLL
    for (int round = 0; round < rounds; ++round) {
      FS_UNROLL
      for (int step = 0; step < steps_a_round * chains; ++step)
        values[step % chains] = fma(values[step % chains], factor, addend);
    }
    Real sum = 0;
    for (const Real value : values) sum += value;
    if (sum < 0) *sink = sum;  // Never, but the compiler cannot know.
  }
};

#define FS_BENCH_KERNELS(X)                           \
  X(plain_floats, PixelBand<PlainOrbits<float, 2>>)   \
  X(plain_doubles, PixelBand<PlainOrbits<double, 2>>) \
  X(plain_cubic, PixelBand<PlainOrbits<float, 3>>)    \
  X(fma_floats, PixelBand<FmaChains<float>>)          \
  X(fma_doubles, PixelBand<FmaChains<double>>)

}  // namespace fieldscope
