#include "core/scene/view.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "core/base/error.h"
#include "core/math/big_float.h"

namespace fieldscope {
namespace {

constexpr double log2_10 = std::numbers::ln10 / std::numbers::ln2;
constexpr long guard_bits = 64;
// Moves round the centre this far below a pixel, so that thousands of them add up to no visible drift.
constexpr int center_digits_past_pixel = 6;
constexpr long span_digits = 12;

// Exact at quarter turns, where sin and cos of a rounded pi would tilt the axes.
std::pair<double, double> cos_and_sin(double degrees) {
  BigFloat cosine(degrees, 53);
  BigFloat sine = cosine;
  mpfr_cosu(cosine.get(), cosine.get(), 360, MPFR_RNDN);
  mpfr_sinu(sine.get(), sine.get(), 360, MPFR_RNDN);
  return {cosine.to_double(), sine.to_double()};
}

struct Stretches {
  double least, most;
};

// The singular values.
Stretches stretches_of(const ViewTransform& m) {
  const double most = (std::hypot(m.xx + m.yy, m.yx - m.xy) + std::hypot(m.xx - m.yy, m.yx + m.xy)) / 2;
  const BigFloat determinant = BigFloat(m.xx, 128) * BigFloat(m.yy, 128) - BigFloat(m.xy, 128) * BigFloat(m.yx, 128);
  return {std::abs(determinant.to_double()) / most, most};
}

Decimal rounded_to(const BigFloat& value, double log2_unit) {
  const double digits = std::floor(value.log2_magnitude() / log2_10) - std::floor(log2_unit / log2_10) + 1;
  return digits < 1 ? Decimal() : value.to_decimal(std::lround(digits));
}

// The offset (x, y) * 2^axes.exponent in pixels, with y downward.
PixelPoint to_pixels(const PixelAxes& axes, double x, double y) {
  const double determinant = axes.xu * axes.yv - axes.xv * axes.yu;
  return {(axes.yv * x - axes.xv * y) / determinant, (axes.yu * x - axes.xu * y) / determinant};
}

View with_span_scaled(View view, double log2_factor) {
  const double log2_span = log2_of(view.span);
  const double log2_width = view.width ? log2_of(*view.width) : log2_span;
  // Just inside the limits, so that rounding the span cannot cross them.
  const double lowest = View::min_span_exponent * log2_10 + 1e-6 - std::min(log2_span, log2_width);
  const double highest = View::max_span_exponent * log2_10 - 1e-6 - std::max(log2_span, log2_width);
  const BigFloat factor = two_to_the(std::max(lowest, std::min(log2_factor, highest)));
  view.span = (BigFloat(view.span, 64) * factor).to_decimal(span_digits);
  if (view.width) view.width = (BigFloat(*view.width, 64) * factor).to_decimal(span_digits);
  return view;
}

// Where the way would pass through a flat picture, as between mirror images, it jumps at the middle instead.
ViewTransform blended(const ViewTransform& a, const ViewTransform& b, double t) {
  const double determinant = a.xx * a.yy - a.xy * a.yx;
  const double mixed_term = a.xx * b.yy + b.xx * a.yy - a.xy * b.yx - b.xy * a.yx;
  if (determinant * (b.xx * b.yy - b.xy * b.yx) < 0 || determinant * mixed_term < 0) return t < 0.5 ? a : b;
  return {std::lerp(a.xx, b.xx, t), std::lerp(a.xy, b.xy, t), std::lerp(a.yx, b.yx, t), std::lerp(a.yy, b.yy, t)};
}

void validate_extent(const Decimal& extent, const char* name) {
  if (extent.sign() <= 0) throw BadInput(std::format("the view's {} must be above zero", name));
  const double exponent = log2_of(extent) / log2_10;
  if (exponent < View::min_span_exponent - 1e-9 || exponent > View::max_span_exponent + 1e-9) {
    throw BadInput(
        std::format("the view's {} must be from 1e{} to 1e{}", name, View::min_span_exponent, View::max_span_exponent));
  }
}

}  // namespace

ViewTransform stretch_along(double degrees, double factor) {
  if (factor == 1) return {};
  const auto [c, s] = cos_and_sin(degrees);
  const double shear = c * s * (factor - 1 / factor);
  return {c * c * factor + s * s / factor, shear, shear, s * s * factor + c * c / factor};
}

ViewTransform upside_down(const ViewTransform& transform) {
  return {transform.xx, -transform.xy, transform.yx, -transform.yy};
}

void validate(const View& view) {
  validate_extent(view.span, "span");
  if (view.width) {
    validate_extent(*view.width, "width");
    if (std::abs(log2_of(*view.width) - log2_of(view.span)) > 100 * log2_10) {
      throw BadInput("the view's width and height must be within a factor of 1e100 of each other");
    }
  }
  if (std::max(log2_of(view.center.re), log2_of(view.center.im)) > (View::max_span_exponent + 5) * log2_10) {
    throw BadInput(std::format("the view's centre must be within 1e{} of the origin", View::max_span_exponent + 5));
  }
  if (!std::isfinite(view.rotation_degrees)) throw BadInput("the view's rotation must be a finite number");
  const auto [least, most] = stretches_of(view.transform);
  if (!(std::max({most, 1 / least, most / least}) <= ViewTransform::max_stretch) || most == 0) {
    throw BadInput(std::format("the view's transform may stretch by at most {:g}", ViewTransform::max_stretch));
  }
}

View view_from_bounds(const Decimal& left, const Decimal& right, const Decimal& bottom, const Decimal& top) {
  const auto middle_and_extent = [](const Decimal& low, const Decimal& high, const char* order) {
    const auto digits = static_cast<long>(low.text().size() + high.text().size()) + 30;
    const BigFloat from(low, 4 * digits + guard_bits);
    const BigFloat to(high, 4 * digits + guard_bits);
    if (!(from < to)) throw BadInput(std::format("the bounds must have {}", order));
    return std::pair(((from + to) * 0.5).to_decimal(digits), (to - from).to_decimal(digits));
  };
  const auto [x, width] = middle_and_extent(left, right, "X0 < X1");
  const auto [y, height] = middle_and_extent(bottom, top, "Y0 < Y1");
  return {.center = {x, y}, .span = height, .width = width};
}

PixelAxes pixel_axes(const View& view, Size size) {
  const BigFloat tall = BigFloat(view.span, 64) / BigFloat(size.height, 64);
  const BigFloat wide = view.width ? BigFloat(*view.width, 64) / BigFloat(size.width, 64) : tall;
  const ViewTransform& m = view.transform;
  const auto exponent = static_cast<int>(std::max(mpfr_get_exp(tall.get()), mpfr_get_exp(wide.get()))) +
                        static_cast<int>(std::ceil(std::log2(stretches_of(m).most)));
  const double across = wide.times_power_of_two(-exponent).to_double();
  const double up = tall.times_power_of_two(-exponent).to_double();
  const auto [cosine, sine] = cos_and_sin(view.rotation_degrees);
  return {(m.xx * cosine + m.xy * sine) * across, (m.xy * cosine - m.xx * sine) * up,
          (m.yx * cosine + m.yy * sine) * across, (m.yy * cosine - m.yx * sine) * up, exponent};
}

double log2_pixel_size(const View& view, Size size) {
  const double tall = log2_of(view.span) - std::log2(size.height);
  const double wide = view.width ? log2_of(*view.width) - std::log2(size.width) : tall;
  return std::min(tall, wide) + std::log2(stretches_of(view.transform).least);
}

long precision_bits(const View& view, Size size) {
  const double largest = std::max({log2_of(view.center.re), log2_of(view.center.im), 1.0});
  return std::lround(std::max(largest - log2_pixel_size(view, size), 0.0)) + guard_bits;
}

DecimalComplex point_at(const View& view, Size size, PixelPoint pixel, int digits_past_pixel) {
  const PixelAxes axes = pixel_axes(view, size);
  const long bits = precision_bits(view, size);
  const double log2_unit = log2_pixel_size(view, size) - digits_past_pixel * log2_10;
  const double u = pixel.x - size.width / 2.0;
  const double v = size.height / 2.0 - pixel.y;
  const auto moved = [&](const Decimal& center, double offset) {
    return rounded_to(BigFloat(center, bits) + BigFloat(offset, 53).times_power_of_two(axes.exponent), log2_unit);
  };
  return {moved(view.center.re, axes.xu * u + axes.xv * v), moved(view.center.im, axes.yu * u + axes.yv * v)};
}

PixelPoint pixel_of(const View& view, Size size, const DecimalComplex& point) {
  const PixelAxes axes = pixel_axes(view, size);
  const long bits = precision_bits(view, size);
  const auto offset = [&](const Decimal& to, const Decimal& from) {
    constexpr double far = 1e150;  // Finite, because a zero entry of the axes would turn infinity into NaN.
    const BigFloat difference = BigFloat(to, bits) - BigFloat(from, bits);
    return std::clamp(difference.times_power_of_two(-axes.exponent).to_double(), -far, far);
  };
  const PixelPoint from_middle = to_pixels(axes, offset(point.re, view.center.re), offset(point.im, view.center.im));
  return {size.width / 2.0 + from_middle.x, size.height / 2.0 + from_middle.y};
}

PixelMap inverse(const PixelMap& map) {
  const double area = map.xx * map.yy - map.xy * map.yx;
  PixelMap back{.xx = map.yy / area, .xy = -map.xy / area, .yx = -map.yx / area, .yy = map.xx / area};
  const PixelPoint origin = back({map.x0, map.y0});
  back.x0 = -origin.x;
  back.y0 = -origin.y;
  return back;
}

PixelMap pixel_map(const View& from, Size from_size, const View& to, Size to_size) {
  const PixelAxes source = pixel_axes(from, from_size);
  const PixelAxes target = pixel_axes(to, to_size);
  const double scale = std::ldexp(1.0, std::clamp(source.exponent - target.exponent, -300, 300));
  const PixelPoint right = to_pixels(target, source.xu * scale, source.yu * scale);
  const PixelPoint down = to_pixels(target, -source.xv * scale, -source.yv * scale);
  const PixelPoint middle = pixel_of(to, to_size, from.center);
  const double half_width = from_size.width / 2.0;
  const double half_height = from_size.height / 2.0;
  return {right.x, down.x, middle.x - right.x * half_width - down.x * half_height,
          right.y, down.y, middle.y - right.y * half_width - down.y * half_height};
}

View panned(const View& view, Size size, double dx, double dy) {
  View result = view;
  result.center = point_at(view, size, {size.width / 2.0 - dx, size.height / 2.0 - dy}, center_digits_past_pixel);
  return result;
}

View zoomed(const View& view, Size size, PixelPoint anchor, double factor) {
  View result = with_span_scaled(view, -std::log2(factor));
  const double achieved = std::exp2(log2_of(view.span) - log2_of(result.span));
  const double dx = anchor.x - size.width / 2.0;
  const double dy = anchor.y - size.height / 2.0;
  return dx == 0 && dy == 0 ? result : panned(result, size, dx * (1 - achieved), dy * (1 - achieved));
}

View zoomed_to_box(const View& view, Size size, PixelPoint corner, PixelPoint opposite) {
  const double share = std::max(std::max(std::abs(corner.x - opposite.x), 1.0) / size.width,
                                std::max(std::abs(corner.y - opposite.y), 1.0) / size.height);
  const PixelPoint middle{(corner.x + opposite.x) / 2, (corner.y + opposite.y) / 2};
  return with_span_scaled(panned(view, size, size.width / 2.0 - middle.x, size.height / 2.0 - middle.y),
                          std::log2(share));
}

View flight_view(const View& from, const View& to, double t) {
  if (t <= 0) return from;
  if (t >= 1) return to;
  constexpr Size fine{4096, 4096};
  const long bits = std::max(precision_bits(from, fine), precision_bits(to, fine));
  const BigFloat dx = BigFloat(to.center.re, bits) - BigFloat(from.center.re, bits);
  const BigFloat dy = BigFloat(to.center.im, bits) - BigFloat(from.center.im, bits);
  const double start = log2_of(from.span);
  const double end = log2_of(to.span);
  const double peak = std::max({start, end, dx.log2_magnitude(), dy.log2_magnitude()});

  // The flight is measured in octaves. The centre crosses while the span is within a few octaves of the peak, and
  // what is left of the way shrinks faster than the span, so that the nearer end is always in the picture.
  const double rise = peak - start + 1;
  const double fall = peak - end + 1;
  const double along = t * (rise + fall) - rise;
  const bool rising = along < 0;
  const double leg = rising ? rise : fall;
  const double progress = std::abs(along) / leg;
  const double log2_span = peak - (leg - 1) * progress;
  const BigFloat share =
      BigFloat((1 - progress) * std::exp2(std::fmod(log2_span - peak, 1.0)) * (rising ? 0.5 : -0.5), 53)
          .times_power_of_two(std::lround(std::trunc(log2_span - peak)));

  const View& nearer = rising ? from : to;
  View result = with_span_scaled(nearer, log2_span - log2_of(nearer.span));
  const double log2_unit = log2_pixel_size(result, fine) - center_digits_past_pixel * log2_10;
  result.center = {rounded_to(BigFloat(nearer.center.re, bits) + dx * share, log2_unit),
                   rounded_to(BigFloat(nearer.center.im, bits) + dy * share, log2_unit)};
  result.rotation_degrees =
      from.rotation_degrees + t * std::remainder(to.rotation_degrees - from.rotation_degrees, 360);
  result.transform = blended(from.transform, to.transform, t);
  return result;
}

}  // namespace fieldscope
