#include "core/scene/axis_scale.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/math/big_float.h"

namespace fieldscope {
namespace {

constexpr long scale_bits = 128;
// Values that are farther from 1 than so many decades are of no use to any layer.
constexpr double most_decades = 1e6;

// The ends of a range on one scale, as coordinates on another.
std::pair<Decimal, Decimal> converted(const Decimal& low, const Decimal& high, const FigureAxis& from,
                                      const FigureAxis& to) {
  constexpr double usual_decades = 4, farthest_decade = 290;
  if (from.is_logarithmic() == to.is_logarithmic()) return {low, high};
  if (from.is_logarithmic()) {
    const double top = std::clamp(high.to_double(), -farthest_decade, farthest_decade);
    const double bottom = std::min(low.to_double(), top - 1e-6);
    return {value_on(from, Decimal::from_double(bottom), 12), value_on(from, Decimal::from_double(top), 12)};
  }
  if (low.sign() > 0) return {coordinate_on(to, low), coordinate_on(to, high)};
  const double top = high.sign() > 0 ? std::ceil(coordinate_on(to, high).to_double()) + 1 : usual_decades / 2;
  return {Decimal::from_double(top - usual_decades), Decimal::from_double(top)};
}

}  // namespace

Decimal value_on(const FigureAxis& axis, const Decimal& coordinate, int digits) {
  if (!axis.is_logarithmic()) return coordinate;
  const double rough = coordinate.to_double();
  BigFloat value = std::abs(rough) < most_decades ? BigFloat(coordinate, scale_bits)
                                                  : BigFloat(std::copysign(most_decades, rough), scale_bits);
  mpfr_exp10(value.get(), value.get(), MPFR_RNDN);
  return value.to_decimal(digits);
}

Decimal coordinate_on(const FigureAxis& axis, const Decimal& value) {
  constexpr int digits = 20;
  if (!axis.is_logarithmic()) return value;
  if (value.sign() <= 0) throw BadInput("a logarithmic axis has only values above 0, not " + value.text());
  BigFloat logarithm(value, scale_bits);
  mpfr_log10(logarithm.get(), logarithm.get(), MPFR_RNDN);
  return logarithm.to_decimal(digits);
}

void set_scales(Scene& scene, Size size, AxisScale x, AxisScale y) {
  constexpr int digits_past_pixel = 3;
  Figure figure = scene.figure;
  figure.x.scale = x;
  figure.y.scale = y;
  if (figure.logarithmic() != scene.figure.logarithmic()) {
    const View upright{.center = scene.view.center, .span = scene.view.span, .width = scene.view.width};
    const DecimalComplex first = point_at(upright, size, {0, 0}, digits_past_pixel);
    const DecimalComplex last = point_at(upright, size, far_corner_of(size), digits_past_pixel);
    const auto [left, right] = converted(first.re, last.re, scene.figure.x, figure.x);
    const auto [bottom, top] = converted(last.im, first.im, scene.figure.y, figure.y);
    const View view = view_from_bounds(left, right, bottom, top);
    validate(view);
    scene.view = view;
  }
  scene.figure = figure;
}

}  // namespace fieldscope
