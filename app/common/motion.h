// Changes to the view that play out over several frames.
#pragma once

#include <optional>

#include "core/scene/view.h"

namespace fieldscope {

// Steps add up, and the view eases toward their sum; it ends there exactly, whatever the frame rate.
class Motion {
 public:
  void zoom(double octaves, PixelPoint anchor);
  void pan(double dx, double dy);
  void rotate(double degrees);
  // Takes the place of whatever was under way. Any later step ends the flight.
  void fly(const View& from, const View& to);
  void stop() { *this = {}; }

  bool is_moving() const;
  // Where the flight ends, if one is under way.
  std::optional<View> destination() const { return flight_ ? std::optional(flight_->to) : std::nullopt; }
  // Where `view` is `seconds` later. Its rotation comes back within half a turn, unless it `keeps_turns`.
  View advance(View view, Size size, double seconds, bool keeps_turns = false);

 private:
  struct Flight {
    View from, to;
    double seconds, elapsed = 0;
  };

  double octaves_ = 0, degrees_ = 0;  // Still to go.
  glm::dvec2 drag_;
  PixelPoint anchor_;
  std::optional<Flight> flight_;
};

double log2_span(const View& view);

}  // namespace fieldscope
