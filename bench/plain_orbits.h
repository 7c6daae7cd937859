// The loops that anyone would write first, to compare against: one pixel, a test at every step, and only a count.
#pragma once

#include "core/escape/pixel/direct_view.h"
#include "core/render/backend.h"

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

// These need the CUDA back end. The first three queue one launch.
void launch_plain(Backend& backend, const PlainOrbits<float, 2>& orbits);
void launch_plain(Backend& backend, const PlainOrbits<double, 2>& orbits);
void launch_plain(Backend& backend, const PlainOrbits<float, 3>& orbits);
// Fused multiply-adds a second, from a kernel that does nothing else.
double measure_fma_rate(Backend& backend, bool doubles);

}  // namespace fieldscope
