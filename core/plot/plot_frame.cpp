#include "core/plot/plot_frame.h"

#include <algorithm>
#include <cmath>

#include "core/math/big_float.h"
#include "core/plot/plot_tape.h"

namespace fieldscope {
namespace {

// `function` is mpfr_sinu or mpfr_cosu, which are exact at quarter turns.
Interval<double> of_degrees(decltype(&mpfr_sinu) function, double degrees) {
  const auto rounded = [&](mpfr_rnd_t rounding) {
    BigFloat value(degrees, 53);
    function(value.get(), value.get(), 360, rounding);
    return value.to_double(rounding);
  };
  return {rounded(MPFR_RNDD), rounded(MPFR_RNDU)};
}

Interval<double> share_of(const Decimal& extent, double pixels) {
  return enclose(extent) / Interval<double>{pixels, pixels};
}

}  // namespace

PlotFrame::PlotFrame(const View& view, Size size) {
  const Interval<double> tall = share_of(view.span, size.height);
  const Interval<double> wide = view.width ? share_of(*view.width, size.width) : tall;
  const Interval<double> cosine = of_degrees(mpfr_cosu, view.rotation_degrees);
  const Interval<double> sine = of_degrees(mpfr_sinu, view.rotation_degrees);
  const auto transformed = [&](const Decimal& centre, double of_x, double of_y) {
    const Interval<double> a{of_x, of_x}, b{of_y, of_y};
    return PlotAxis<double>{enclose(centre), (a * cosine + b * sine) * wide, (a * sine + -b * cosine) * tall};
  };
  x = transformed(view.center.re, view.transform[0].x, view.transform[1].x);
  y = transformed(view.center.im, view.transform[0].y, view.transform[1].y);

  least_log2_step = infinity<double>();
  most_log2_step = -infinity<double>();
  for (const PlotAxis<double>& axis : {x, y}) {
    const double across = axis.per_column.magnitude(), down = axis.per_row.magnitude();
    const double farthest = axis.centre.magnitude() + (across * size.width + down * size.height) / 2;
    const double log2_step = std::log2(across + down);
    bits = std::max(bits, std::log2(farthest) - log2_step);
    least_log2_step = std::min(least_log2_step, log2_step);
    most_log2_step = std::max(most_log2_step, log2_step);
  }
}

bool PlotFrame::fits_floats(bool has_fast_doubles) const {
  constexpr double safe_exponent = 24;  // Low powers of a coordinate or a step then stay within a float's range.
  return bits <= (has_fast_doubles ? 13 : 15) && least_log2_step > -safe_exponent &&
         most_log2_step + bits < safe_exponent;
}

bool PlotFrame::fits_doubles() const { return bits <= 48 && least_log2_step > -1000; }

PlotAxis<float> to_floats(const PlotAxis<double>& axis) {
  return {to_floats(axis.centre), to_floats(axis.per_column), to_floats(axis.per_row)};
}

}  // namespace fieldscope
