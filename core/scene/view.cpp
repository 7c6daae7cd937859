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
glm::dmat2 rotation_by(double degrees) {
  BigFloat cosine(degrees, 53);
  BigFloat sine = cosine;
  mpfr_cosu(cosine.get(), cosine.get(), 360, MPFR_RNDN);
  mpfr_sinu(sine.get(), sine.get(), 360, MPFR_RNDN);
  return {cosine.to_double(), sine.to_double(), -sine.to_double(), cosine.to_double()};
}

struct Stretches {
  double least, most;
};

// The singular values.
Stretches stretches_of(const ViewTransform& m) {
  const glm::dvec2 turned{m[1].y, -m[1].x};
  const double most = (length_of(m[0] + turned) + length_of(m[0] - turned)) / 2;
  const BigFloat determinant =
      BigFloat(m[0].x, 128) * BigFloat(m[1].y, 128) - BigFloat(m[1].x, 128) * BigFloat(m[0].y, 128);
  return {std::abs(determinant.to_double()) / most, most};
}

Decimal rounded_to(const BigFloat& value, double log2_unit) {
  const double digits = std::floor(value.log2_magnitude() / log2_10) - std::floor(log2_unit / log2_10) + 1;
  return digits < 1 ? Decimal() : value.to_decimal(std::lround(digits));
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
  const double mixed_term = glm::determinant(glm::dmat2(a[0], b[1])) + glm::determinant(glm::dmat2(b[0], a[1]));
  if (glm::determinant(a) * glm::determinant(b) < 0 || glm::determinant(a) * mixed_term < 0) return t < 0.5 ? a : b;
  return a + (b - a) * t;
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
  const glm::dvec2 along = rotation_by(degrees)[0];
  const glm::dvec2 squares = along * along;
  const double shear = along.x * along.y * (factor - 1 / factor);
  return {squares.x * factor + squares.y / factor, shear, shear, squares.y * factor + squares.x / factor};
}

ViewTransform upside_down(const ViewTransform& transform) { return {transform[0], -transform[1]}; }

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
  if (!(std::max({most, 1 / least, most / least}) <= View::max_stretch) || most == 0) {
    throw BadInput(std::format("the view's transform may stretch by at most {:g}", View::max_stretch));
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
  const glm::dmat2 turned = m * rotation_by(view.rotation_degrees);
  return {turned[0] * across, turned[1] * up, exponent};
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
  const glm::dvec2 from_center = axes.to_plane() * (pixel - middle_of(size));
  const auto moved = [&](const Decimal& center, double offset) {
    return rounded_to(BigFloat(center, bits) + BigFloat(offset, 53).times_power_of_two(axes.exponent), log2_unit);
  };
  return {moved(view.center.re, from_center.x), moved(view.center.im, from_center.y)};
}

PixelPoint pixel_of(const View& view, Size size, const DecimalComplex& point) {
  const PixelAxes axes = pixel_axes(view, size);
  const long bits = precision_bits(view, size);
  const auto offset = [&](const Decimal& to, const Decimal& from) {
    constexpr double far = 1e150;  // Finite, because a zero entry of the axes would turn infinity into NaN.
    const BigFloat difference = BigFloat(to, bits) - BigFloat(from, bits);
    return std::clamp(difference.times_power_of_two(-axes.exponent).to_double(), -far, far);
  };
  const glm::dvec2 from_center{offset(point.re, view.center.re), offset(point.im, view.center.im)};
  return middle_of(size) + glm::inverse(axes.to_plane()) * from_center;
}

PixelMap inverse(const PixelMap& map) {
  const glm::dmat2 back = glm::inverse(map.linear);
  return {back, -(back * map.shift)};
}

PixelMap pixel_map(const View& from, Size from_size, const View& to, Size to_size) {
  const PixelAxes source = pixel_axes(from, from_size);
  const PixelAxes target = pixel_axes(to, to_size);
  const double scale = std::ldexp(1.0, std::clamp(source.exponent - target.exponent, -300, 300));
  const glm::dmat2 linear = glm::inverse(target.to_plane()) * (source.to_plane() * scale);
  return {linear, pixel_of(to, to_size, from.center) - linear * middle_of(from_size)};
}

View panned(const View& view, Size size, glm::dvec2 drag) {
  View result = view;
  result.center = point_at(view, size, middle_of(size) - drag, center_digits_past_pixel);
  return result;
}

View zoomed(const View& view, Size size, PixelPoint anchor, double factor) {
  View result = with_span_scaled(view, -std::log2(factor));
  const double achieved = std::exp2(log2_of(view.span) - log2_of(result.span));
  return anchor == middle_of(size) ? result : panned(result, size, (anchor - middle_of(size)) * (1 - achieved));
}

View zoomed_to_box(const View& view, Size size, PixelPoint corner, PixelPoint opposite) {
  const glm::dvec2 shares = glm::max(glm::abs(corner - opposite), 1.0) / far_corner_of(size);
  return with_span_scaled(panned(view, size, middle_of(size) - (corner + opposite) / 2.0),
                          std::log2(std::max(shares.x, shares.y)));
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
