#include "app/common/motion.h"

#include <algorithm>
#include <cmath>

#include "core/math/big_float.h"

namespace fieldscope {
namespace {

constexpr double easing_seconds = 0.06;
constexpr double longest_flight_seconds = 6;

// Takes `share` of what is left, or all of it once the rest could not be seen.
double take(double& left, double share, double unnoticeable) {
  const double step = std::abs(left * (1 - share)) < unnoticeable ? left : left * share;
  left -= step;
  return step;
}

}  // namespace

double log2_span(const View& view) { return log2_of(view.span); }

void Motion::zoom(double octaves, PixelPoint anchor) {
  flight_.reset();
  octaves_ += octaves;
  anchor_ = anchor;
}

void Motion::pan(double dx, double dy) {
  flight_.reset();
  drag_ += glm::dvec2(dx, dy);
}

void Motion::rotate(double degrees) {
  flight_.reset();
  degrees_ += degrees;
}

void Motion::fly(const View& from, const View& to) {
  stop();
  const double halfway = log2_span(flight_view(from, to, 0.5));  // Between distant places, far out.
  const double octaves = std::abs(log2_span(from) - halfway) + std::abs(halfway - log2_span(to));
  if (from != to) flight_ = {from, to, std::min(0.25 + 0.15 * std::sqrt(octaves), longest_flight_seconds)};
}

bool Motion::is_moving() const { return flight_ || octaves_ != 0 || drag_ != glm::dvec2() || degrees_ != 0; }

View Motion::advance(View view, Size size, double seconds, bool keeps_turns) {
  if (flight_) {
    flight_->elapsed += seconds;
    const double t = std::min(flight_->elapsed / flight_->seconds, 1.0);
    view = flight_view(flight_->from, flight_->to, t * t * (3 - 2 * t));
    if (t == 1) flight_.reset();
    return view;
  }
  const double share = 1 - std::exp(-seconds / easing_seconds);
  if (octaves_ != 0) view = zoomed(view, size, anchor_, std::exp2(take(octaves_, share, 0.002)));
  if (drag_ != glm::dvec2()) view = panned(view, size, {take(drag_.x, share, 0.5), take(drag_.y, share, 0.5)});
  if (degrees_ != 0) {
    // The end is rounded and the rest measured back from it, so that whole turns add up to whole numbers.
    const double target = std::round((view.rotation_degrees + degrees_) * 1e6) / 1e6;
    take(degrees_, share, 0.05);
    view.rotation_degrees = (keeps_turns ? target - degrees_ : std::remainder(target - degrees_, 360)) + 0.0;
  }
  return view;
}

}  // namespace fieldscope
