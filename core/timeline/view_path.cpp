// A centre and a span are a point of hyperbolic space, in which a step is measured against the span. Legs are its
// geodesics, as in van Wijk and Nuij's "Smooth and efficient zooming and panning". Whatever is small enough for a
// double is measured in spans from the nearer key, so depth costs no digits.
#include "core/timeline/view_path.h"

#include <cmath>
#include <numbers>

#include "core/math/big_float.h"
#include "core/timeline/easing.h"

#include <glm/geometric.hpp>  // After vectors.h has set glm's options.
#include <glm/vec3.hpp>

namespace fieldscope {
namespace {

// A pan by one span counts as far as a zoom by e to this power. A long leg then peaks at a span of its own length.
constexpr double pan_weight = 2;
// A corner is rounded within this distance, which takes the view at most 2/9 of a span off its way.
constexpr double corner_reach = 3;
constexpr Size fine_picture{4096, 4096};
constexpr int digits_past_fine_pixel = 12, path_span_digits = 15;

// The weighted pan in spans, and the change in the span's natural logarithm.
using ViewStep = glm::dvec3;

double log_of(const Decimal& extent) { return log2_of(extent) * std::numbers::ln2; }
double log_cosh(double x) { return std::abs(x) + std::log1p(std::exp(-2 * std::abs(x))) - std::numbers::ln2; }

// Half a circle, along which a place is the distance past its top; or else a straight zoom.
class Geodesic {
 public:
  Geodesic() = default;
  Geodesic(const View& from, const View& to) : first_log_(log_of(from.span)), last_log_(log_of(to.span)) {
    const long bits = std::max(precision_bits(from, fine_picture), precision_bits(to, fine_picture));
    const BigFloat dx = BigFloat(to.center.re, bits) - BigFloat(from.center.re, bits);
    const BigFloat dy = BigFloat(to.center.im, bits) - BigFloat(from.center.im, bits);
    BigFloat apart(0.0, 128);
    mpfr_hypot(apart.get(), dx.get(), dy.get(), MPFR_RNDN);
    is_zoom_ = mpfr_zero_p(apart.get()) != 0;
    if (is_zoom_) return;
    heading_ = {(dx / apart).to_double(), (dy / apart).to_double()};
    const BigFloat pan = apart * pan_weight, first(from.span, 128), last(to.span, 128);
    const auto place = [&](const BigFloat& span, double side) {
      BigFloat slope = (first * first - last * last + pan * pan * side) / (span * pan * 2);
      mpfr_asinh(slope.get(), slope.get(), MPFR_RNDN);
      return slope.to_double();
    };
    first_ = place(first, -1);
    last_ = place(last, 1);
  }

  double length() const { return is_zoom_ ? std::abs(last_log_ - first_log_) : last_ - first_; }

  ViewStep direction(double gone) const {
    if (is_zoom_) return {0, 0, last_log_ < first_log_ ? -1 : 1};
    return {heading_ / std::cosh(first_ + gone), -std::tanh(first_ + gone)};
  }

  struct Point {
    bool is_from_last;  // Or else from the first key.
    glm::dvec2 pan;     // From that key's centre, in this point's spans.
    double log_span;
  };

  Point at(double gone) const {
    if (is_zoom_) return {false, {}, first_log_ + gone * direction(0).z};
    const double place = first_ + gone;
    const bool is_past_top = place > 0;
    const double near = std::abs(place), far = is_past_top ? last_ : -first_;
    // This is sinh(far - near) / cosh(far), which would overflow as it stands.
    const double away = (std::exp(-near) - std::exp(near - 2 * far)) / (1 + std::exp(-2 * far));
    return {is_past_top, heading_ * (is_past_top ? -away : away) / pan_weight,
            (is_past_top ? last_log_ : first_log_) + log_cosh(far) - log_cosh(near)};
  }

 private:
  double first_log_ = 0, last_log_ = 0;
  bool is_zoom_ = true;
  glm::dvec2 heading_;
  double first_ = 0, last_ = 0;
};

struct TimedGeodesic {
  std::optional<Leg> leg;
  Geodesic way;

  ViewStep mean_velocity(double gone) const {
    return leg ? way.direction(gone) * way.length() / leg->seconds : ViewStep(0);
  }
};

ViewStep velocity_between(const TimedGeodesic& in, const TimedGeodesic& out) {
  const auto [of_in, of_out] = junction(in.leg, std::log2(in.way.length()), out.leg, std::log2(out.way.length()));
  return in.mean_velocity(in.way.length()) * of_in + out.mean_velocity(0) * of_out;
}

// Leaves the way with `velocity`, and has rejoined it smoothly by the end of the leg, or sooner if it is fast.
ViewStep swerve(ViewStep velocity, double seconds, double leg_seconds) {
  const double lasts = std::min(leg_seconds, corner_reach / glm::length(velocity));
  return seconds < lasts ? velocity * lasts * Hermite(seconds / lasts).first : ViewStep(0);
}

// The part of each key's velocity that lies along the way sets the pace. The rest is a swerve.
Geodesic::Point smooth_point(const TimedGeodesic& before, const TimedGeodesic& own, const TimedGeodesic& after,
                             double share) {
  const double length = own.way.length(), seconds = own.leg->seconds;
  const auto split = [&](ViewStep velocity, double gone) {
    const ViewStep along = own.way.direction(gone);
    // Any faster, and a cubic would turn back.
    const double speed = std::max(0.0, std::min(glm::dot(velocity, along), 3 * length / seconds));
    return std::pair(speed, velocity - along * speed);
  };
  const auto [first_speed, first_rest] = split(velocity_between(before, own), 0);
  const auto [last_speed, last_rest] = split(velocity_between(own, after), length);
  const Hermite cubic(share);
  Geodesic::Point point =
      own.way.at(length * cubic.rise + seconds * (first_speed * cubic.first + last_speed * cubic.last));
  const ViewStep aside =
      swerve(first_rest, share * seconds, seconds) - swerve(last_rest, (1 - share) * seconds, seconds);
  point.pan = point.pan * std::exp(-aside.z) + glm::dvec2(aside) / pan_weight;
  point.log_span += aside.z;
  return point;
}

Decimal extent_of(double logarithm) {
  constexpr double inside = 1e-6;  // So that rounding cannot cross a limit.
  logarithm = std::clamp(logarithm, View::min_span_exponent * std::numbers::ln10 + inside,
                         View::max_span_exponent * std::numbers::ln10 - inside);
  return two_to_the(logarithm / std::numbers::ln2).to_decimal(path_span_digits);
}

}  // namespace

View view_at(std::span<const Keyframe> keys, const Passage& passage) {
  const auto key = [&](size_t index) -> const View& { return std::get<View>(keys[index].value); };
  const auto timed = [&](const std::optional<Leg>& leg) {
    return TimedGeodesic{leg, leg ? Geodesic(key(leg->from), key(leg->from + 1)) : Geodesic()};
  };
  const View &from = key(passage.leg.from), &to = key(passage.leg.from + 1);
  const double share = eased_share(passage.leg.easing, passage.share);
  if (share == 0) return from;
  const TimedGeodesic own = timed(passage.leg);
  const Geodesic::Point point = passage.leg.easing == Easing::smooth
                                    ? smooth_point(timed(passage.before), own, timed(passage.after), passage.share)
                                    : own.way.at(own.way.length() * share);

  const View& anchor = point.is_from_last ? to : from;
  View view{.center = anchor.center,
            .span = point.log_span == log_of(anchor.span) ? anchor.span : extent_of(point.log_span)};
  if (point.pan != glm::dvec2()) {
    const PixelPoint middle = middle_of(fine_picture) + point.pan * flip_y * double(fine_picture.height);
    view.center = point_at(view, fine_picture, middle, digits_past_fine_pixel);
  }
  // Square pixels have no width of their own, so a view that has one takes over half way.
  if (const View& nearer = share < 0.5 ? from : to; nearer.width) {
    const auto log_shape = [&](const View& end) {
      return end.width ? log_of(*end.width) - log_of(end.span) : log_of(*nearer.width) - log_of(nearer.span);
    };
    view.width = extent_of(point.log_span + std::lerp(log_shape(from), log_shape(to), share));
  }
  view.rotation_degrees = real_at(passage, [&](size_t index) { return key(index).rotation_degrees; });
  view.transform = from.transform == to.transform ? from.transform : flight_view(from, to, share).transform;
  return view;
}

}  // namespace fieldscope
