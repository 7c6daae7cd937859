#include "core/files/import/fractint/frame.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "core/base/text.h"
#include "core/math/big_float.h"

namespace fieldscope::fractint {
namespace {

constexpr double aspect = 4.0 / 3, radians_a_degree = std::numbers::pi / 180;
// Fractint takes less than this for drift, and undoes it.
constexpr double ignored_squeeze = 0.02;

// As `center-mag` gives it: the upright frame is squeezed, then sheared, then turned clockwise.
struct Frame {
  DecimalComplex center;
  BigFloat half_height;
  double squeeze = 1, degrees = 0, shear = 0;
};

Frame centred_frame(const std::vector<Decimal>& numbers) {
  if (numbers[2].sign() == 0) throw BadInput("the magnification cannot be 0");
  const auto optional = [&](size_t at) { return at < numbers.size() ? numbers[at].to_double() : 0; };
  const BigFloat half_height = BigFloat(numbers[2].sign(), 128) / BigFloat(numbers[2], 128);
  return {{numbers[0], numbers[1]},
          half_height,
          optional(3) == 0 ? 1 : optional(3),
          optional(4) + (numbers[2].sign() < 0 ? 180 : 0),
          std::tan(optional(5) * radians_a_degree)};
}

Frame cornered_frame(const std::vector<Decimal>& numbers) {
  if (numbers.size() == 5) throw BadInput("it needs 4 or 6 numbers");
  long digits = 30;
  for (const Decimal& number : numbers) digits = std::max(digits, long(number.text().size()) + 30);
  const auto at = [&](size_t k) { return BigFloat(numbers[k], 4 * digits); };
  const BigFloat x = at(numbers.size() == 6 ? 4 : 0), y = at(numbers.size() == 6 ? 5 : 2);
  const BigFloat up_x = at(0) - x, up_y = at(3) - y;
  BigFloat height = up_x;
  mpfr_hypot(height.get(), up_x.get(), up_y.get(), MPFR_RNDN);
  const auto in_heights = [&](const BigFloat& length) { return (length / height).to_double(); };
  const glm::dvec2 up(in_heights(up_x), in_heights(up_y)), right(in_heights(at(1) - x), in_heights(at(2) - y));
  const double width = right.x * up.y - right.y * up.x;
  if (!std::isnormal(width)) throw BadInput("they enclose no area");
  // The bottom edge sets the direction, as in the other form.
  const double length = std::hypot(right.x, right.y), tall = std::abs(width) / length, side = width < 0 ? -1 : 1;
  return {{((at(0) + at(1)) * 0.5).to_decimal(digits), ((at(2) + at(3)) * 0.5).to_decimal(digits)},
          height * (tall / 2),
          side * aspect * tall / length,
          -std::atan2(side * right.y, side * right.x) / radians_a_degree,
          side * glm::dot(up, right) / length / tall};
}

View view_of(const Frame& frame, Size picture) {
  const double wide = picture.width, tall = picture.height;
  const bool is_same_shape = 3 * wide == 4 * tall;
  const double heights = is_same_shape ? tall / (tall - 1) : std::max(1.0, aspect * tall / wide);
  const double grid_stretch = is_same_shape ? wide / (wide - 1) / heights : 1;
  if (!std::isfinite(frame.degrees)) throw BadInput("the rotation is too large");
  View view{.center = frame.center,
            .span = (frame.half_height * (2 * heights)).to_decimal(17),
            .rotation_degrees = 0 - std::remainder(frame.degrees, 360)};
  const bool is_nearly_square = std::abs(std::abs(frame.squeeze) - 1) <= ignored_squeeze;
  const double squeeze = is_nearly_square ? std::copysign(1, frame.squeeze) : frame.squeeze;
  if (grid_stretch != squeeze || frame.shear != 0) {
    const double angle = view.rotation_degrees * radians_a_degree;
    const glm::dmat2 turn(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
    view.transform = turn * glm::dmat2(grid_stretch / squeeze, 0, frame.shear, 1) * glm::transpose(turn);
  }
  validate(view);
  return view;
}

std::string pair(double re, double im) {
  const auto text = [](double x) { return Decimal::from_double(std::isfinite(x) ? x : 0).text(); };
  return std::format("({},{})", text(re), text(im));
}

}  // namespace

View view_of(const Settings& settings, std::string_view usual_corners, Size picture) {
  if (settings.has("center-mag")) {
    const std::vector<Decimal> numbers = settings.numbers("center-mag", 3, 6);
    return settings.at_key("center-mag", [&] { return view_of(centred_frame(numbers), picture); });
  }
  std::vector<Decimal> numbers = settings.numbers("corners", 4, 6);
  if (numbers.empty()) {
    for (const std::string_view number : split(usual_corners, '/')) numbers.push_back(Decimal::parse(number));
  }
  return settings.at_key("corners", [&] { return view_of(cornered_frame(numbers), picture); });
}

std::string view_statements(const Settings& settings, const View& view, Size picture) {
  const PixelAxes axes = pixel_axes(view, picture);
  const glm::dmat2 to_pixels = glm::inverse(axes.to_plane()) * std::ldexp(1.0, -axes.exponent);
  const glm::dmat2 turned = axes.to_plane() * (std::ldexp(1.0, axes.exponent) / 2);
  const glm::dvec2 right = turned[0] * (picture.width - 1.0), up = turned[1] * (1.0 - picture.height);
  const double width = std::hypot(right.x, right.y), height = (right.x * up.y - right.y * up.x) / width;
  const double side = height < 0 ? -1 : 1;

  std::string text = std::format("center = ({},{}), ", view.center.re.text(), view.center.im.text());
  text += std::format("magxmag = {}, rotskew = {}, scrnmax = {}, ", pair(side / height, aspect * height / width),
                      pair(-view.rotation_degrees, std::atan(glm::dot(up, right) / width / height) / radians_a_degree),
                      pair(picture.width, picture.height));
  text += std::format("scrnpix = floor(real((pixel - center)*{}) + flip(real((pixel - center)*{})) + scrnmax/2), ",
                      pair(to_pixels[0].x, -to_pixels[1].x), pair(to_pixels[0].y, -to_pixels[1].y));
  text += "whitesq = real(scrnpix) + imag(scrnpix) - 2*floor((real(scrnpix) + imag(scrnpix))/2), ";

  std::vector<Decimal> circle = settings.numbers("invert", 1, 3);
  circle.resize(3);
  if (circle[0].sign() == 0) return text;
  return text + std::format("pixel = ({1},{2}) + {0}/conj(pixel - ({1},{2})), ", circle[0].text(), circle[1].text(),
                            circle[2].text());
}

}  // namespace fieldscope::fractint
