// Far out, squaring is all that the map does, so a ray's point at depth d is the one whose orbit, after n steps, has
// the size R^(2^(n-d)) and 2^n times the ray's angle. Newton's method finds it from a point a little less deep.
#include "core/rays/external_ray.h"

#include <gmpxx.h>

#include <cmath>
#include <complex>
#include <numbers>

#include "core/math/big_complex.h"
#include "core/rays/ray_angle.h"

namespace fieldscope {
namespace {

constexpr double log_first_radius = 16 * std::numbers::ln2;
constexpr double full_turn = 2 * std::numbers::pi;

struct RayPoint {
  double depth;
  BigComplex place;
  Wide<double> offset;  // From the picture's centre, in pixels.
};

class RayTracer {
 public:
  RayTracer(std::string_view angle, const std::optional<DecimalComplex>& julia_c, const View& view, Size size)
      : size_(size),
        axes_(pixel_axes(view, size)),
        to_pixels_(glm::inverse(axes_.to_plane())),
        fits_doubles_(log2_pixel_size(view, size) > -40),
        centre_(view.center, precision_bits(view, size)),
        angle_(angle_as_fraction(angle)),
        first_direction_(full_turn * angle_.get_d()) {
    if (julia_c) julia_c_.emplace(*julia_c, precision_bits(view, size));
  }

  TracedRay trace(const std::stop_token& stop) {
    constexpr int points_a_level = 4, least_levels = 8;
    constexpr double unnoticed_pixels = 1, noticed_pixels = 8;
    const int most_levels = fits_doubles_ ? 4096 : 2048;  // The work grows with their square.
    RayPoint last = located(0, on_straight_ray(0));
    Wide<double> left = wide_one<double>();
    for (int level = 1; level <= most_levels; ++level) {
      double_angle();
      const Wide<double> before = last.offset;
      for (int step = 1; step <= points_a_level; ++step) {
        const std::optional<RayPoint> next = point_from(last, level - 1 + double(step) / points_a_level);
        if (!next || stop.stop_requested()) return {paths_, is_near_picture(last.offset, last.offset - before)};
        draw(last, *next, 0);
        last = *next;
      }
      // The slowest rays, which land on roots, have about 1/level still to go.
      left = (last.offset - before) * widen<double>({double(level), 0});
      if (level >= least_levels && (length(narrow(left)) < unnoticed_pixels || !is_near_picture(last.offset, left)))
        return {paths_, false};
    }
    return {paths_, !(length(narrow(left)) < noticed_pixels)};
  }

 private:
  struct Image {
    Wide<double> z, slope;
  };

  void double_angle() {
    angle_ *= 2;
    if (angle_ >= 1) angle_ -= 1;
  }

  RayPoint located(double depth, const BigComplex& place) const {
    BigComplex from_centre = place;
    mpc_sub(from_centre.get(), place.get(), centre_.get(), MPC_RNDNN);
    const Wide<double> offset = from_centre.to_wide();
    const glm::dvec2 pixels = to_pixels_ * glm::dvec2(offset.re, offset.im);
    return {depth, place, widen<double>({pixels.x, pixels.y}, offset.exponent - axes_.exponent)};
  }

  BigComplex on_straight_ray(double depth) const {
    const std::complex<double> far = std::polar(std::exp(log_first_radius / std::exp2(depth)), first_direction_);
    BigComplex place = centre_;
    mpc_set_d_d(place.get(), far.real(), far.imag(), MPC_RNDNN);
    return place;
  }

  Image image_in_doubles(const BigComplex& place, int steps) const {
    Complex<double> z = narrow(place.to_wide()), slope{1, 0};
    const Complex<double> c = julia_c_ ? narrow(julia_c_->to_wide()) : z, by_c{julia_c_ ? 0.0 : 1.0, 0};
    for (int step = 0; step < steps; ++step) {
      slope = (z + z) * slope + by_c;
      z = square(z) + c;
    }
    return {widen(z), widen(slope)};
  }

  Image image_of(const BigComplex& place, int steps) const {
    if (fits_doubles_) return image_in_doubles(place, steps);
    BigComplex z = place;
    Wide<double> slope = wide_one<double>();
    for (int step = 0; step < steps; ++step) {
      slope = multiply_add(times_power_of_two(z.to_wide(), 1), slope, julia_c_ ? Wide<double>() : wide_one<double>());
      mpc_sqr(z.get(), z.get(), MPC_RNDNN);
      mpc_add(z.get(), z.get(), (julia_c_ ? *julia_c_ : place).get(), MPC_RNDNN);
    }
    return {z.to_wide(), slope};
  }

  // `depth` is within the level that the angle has been doubled to. Nothing where the ray splits, as in a Julia set
  // that is dust.
  std::optional<RayPoint> point_from(const RayPoint& near, double depth) const {
    constexpr int most_steps = 12;
    constexpr double close = 1e-2, unnoticed_pixels = 0.25;
    const int steps = static_cast<int>(std::ceil(depth));
    const double log_size = log_first_radius * std::exp2(steps - depth), direction = full_turn * angle_.get_d();
    // Far out, the points are too far apart to start from each other.
    const double least_straight_radius = 3 + (julia_c_ ? length(narrow(julia_c_->to_wide())) : 0);
    const bool is_far = log_first_radius / std::exp2(depth) > std::log(least_straight_radius);
    BigComplex place = is_far ? on_straight_ray(depth) : near.place, change(53);
    for (int newton_step = 1; newton_step <= most_steps; ++newton_step) {
      // The logarithm of z is far nearer to linear than z is.
      const auto [z, slope] = image_of(place, steps);
      const Complex<double> miss{std::log(length(z.mantissa())) + z.exponent * std::numbers::ln2 - log_size,
                                 std::remainder(std::atan2(z.im, z.re) - direction, full_turn)};
      const Wide<double> move = widen(miss) * z / slope;
      if (move.exponent >= wide_exponent_limit) break;
      mpc_set_d_d(change.get(), move.re, move.im, MPC_RNDNN);
      mpc_mul_2si(change.get(), change.get(), move.exponent, MPC_RNDNN);
      mpc_sub(place.get(), place.get(), change.get(), MPC_RNDNN);
      const double pixels = length(narrow(times_power_of_two(move, -axes_.exponent)));
      if (!(length(miss) < close) && pixels > unnoticed_pixels / 256) continue;
      RayPoint point = located(depth, place);
      if (pixels < unnoticed_pixels || !is_near_picture(point.offset, times_power_of_two(move, -axes_.exponent)) ||
          newton_step == most_steps)
        return point;
    }
    return std::nullopt;
  }

  // Whether what stays within a few times `reach` of a point may be in the picture.
  bool is_near_picture(Wide<double> offset, Wide<double> reach) const {
    constexpr float log2_safety = 2;
    return log2_length(offset) <
           std::max<double>(log2_length(reach) + log2_safety, std::log2(length_of(far_corner_of(size_))));
  }

  PixelPoint pixel_at(const RayPoint& point) const {
    const Complex<double> offset = narrow(point.offset);
    return middle_of(size_) + PixelPoint(offset.re, offset.im);
  }

  // Halves the piece until it is straight.
  void draw(const RayPoint& from, const RayPoint& to, int halvings) {
    constexpr int most_halvings = 40;
    constexpr double short_pixels = 4, straight_pixels = 0.05;
    const Wide<double> chord = to.offset - from.offset;
    if (!is_near_picture(from.offset, chord) || halvings > most_halvings) return;
    if (length(narrow(chord)) > short_pixels) {
      const std::optional<RayPoint> middle = point_from(from, (from.depth + to.depth) / 2);
      if (!middle) return;
      const double sag = std::abs(narrow((middle->offset - from.offset) / chord).im) * length(narrow(chord));
      if (!(sag < straight_pixels && length(narrow(chord)) < length_of(far_corner_of(size_)))) {
        draw(from, *middle, halvings + 1);
        return draw(*middle, to, halvings + 1);
      }
    }
    if (paths_.empty() || paths_.back().back() != pixel_at(from)) paths_.push_back({pixel_at(from)});
    paths_.back().push_back(pixel_at(to));
  }

  Size size_;
  PixelAxes axes_;
  glm::dmat2 to_pixels_;
  bool fits_doubles_;
  BigComplex centre_;
  std::optional<BigComplex> julia_c_;
  mpq_class angle_;
  double first_direction_;
  std::vector<Drawing::Path> paths_;
};

}  // namespace

TracedRay trace_ray(std::string_view angle, const std::optional<DecimalComplex>& julia_c, const View& view, Size size,
                    const std::stop_token& stop) {
  return RayTracer(angle, julia_c, view, size).trace(stop);
}

}  // namespace fieldscope
