#include "core/overlay/axes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fieldscope {
namespace {

// In pixels at a display scale of 1. The wider spacing holds the longest label; small pictures get the closer one.
constexpr double closest_spacing = 44, usual_spacing = 76;
constexpr double edge_margin = 3, axis_gap = 5;

using glm::dot;

// How far a box reaches from its middle along a unit vector.
double reach_along(PixelPoint direction, Size size) { return dot(glm::abs(direction), middle_of(size)); }

class Placer {
 public:
  Placer(const Axes& axes, Size size, float scale, Font& font, std::vector<Box> taken)
      : axes_(axes), size_(size), scale_(scale), font_(font), taken_(std::move(taken)) {}

  std::vector<PlacedLabel> place() {
    const bool is_turned = axes_[0].direction.x != 1 || axes_[1].direction.x != 0;
    const bool has_origin = place_origin();
    for (const int index : {0, 1}) {
      if (is_turned) place_name(index);
    }
    for (const int index : {0, 1}) {
      for (const Ticks::Label& label : axes_[index].ticks.labels) {
        if (label.text == "0" && has_origin) continue;
        const Spot spot = spot_on_line(index, label.place, label.text);
        // Along the edges of a turned view, both coordinates' labels can meet.
        const std::string text = is_turned && spot.at_edge ? names[index] + (": " + label.text) : label.text;
        add(spot_on_line(index, label.place, text), text);
      }
    }
    return std::move(placed_);
  }

 private:
  static constexpr const char* names[] = {"x", "y"};

  struct Spot {
    PixelPoint middle;  // From the picture's centre.
    bool exists, at_edge;
  };

  // Along the lines of one coordinate: downward or leftward, the side on which labels go.
  PixelPoint label_side(int index) const {
    const PixelPoint along{-axes_[index].direction.y, axes_[index].direction.x};
    const bool flip = std::abs(along.y) >= std::abs(along.x) ? along.y < 0 : along.x > 0;
    return flip ? -along : along;
  }

  // The spot on a line of one coordinate that is nearest to `clearance` pixels past the other's axis.
  Spot spot_on_line(int index, double place, Size label, double clearance) const {
    const Axis &own = axes_[index], &other = axes_[1 - index];
    const PixelPoint foot = own.direction * place, along = label_side(index);
    double first = -infinity<double>(), last = infinity<double>();
    const auto clip = [&](double start, double rate, int room) {
      const double half = room / 2.0 - edge_margin * scale_;
      if (half < 0 || (rate == 0 && std::abs(start) > half)) last = -infinity<double>(), first = 0;
      if (rate == 0) return;
      first = std::max(first, -start / rate - half / std::abs(rate));
      last = std::min(last, -start / rate + half / std::abs(rate));
    };
    clip(foot.x, along.x, size_.width - label.width);
    clip(foot.y, along.y, size_.height - label.height);
    const double rate = dot(other.direction, along);
    const double wanted = (other.ticks.zero - dot(other.direction, foot)) / rate + clearance / std::abs(rate);
    if (!(first <= last) || std::isnan(wanted)) return {{}, false, false};
    const double at = std::clamp(wanted, first, last);
    return {foot + along * at, true, at != wanted};
  }

  double clearance(int index, Size label) const {
    return reach_along(axes_[index].direction, label) + axis_gap * scale_;
  }

  Spot spot_on_line(int index, double place, const std::string& text) {
    const Size label = font_.measure(text);
    return spot_on_line(index, place, label, clearance(1 - index, label));
  }

  // Beside the line where a coordinate is 0, on the side of the other coordinate's labels.
  double beside_zero(int index, Size label, double side) const {
    const double toward = std::copysign(1.0, dot(axes_[index].direction, label_side(1 - index)));
    return axes_[index].ticks.zero + toward * side * clearance(index, label);
  }

  bool place_origin() {
    const Size label = font_.measure("0");
    const Spot spot = spot_on_line(0, beside_zero(0, label, 1), label, clearance(1, label));
    return !spot.at_edge && add(spot, "0");
  }

  // At the far end of the axis, across from its labels.
  void place_name(int index) {
    const Size label = font_.measure(names[index]);
    const double end = std::copysign(infinity<double>(), dot(axes_[index].direction, label_side(1 - index)));
    add(spot_on_line(1 - index, beside_zero(1 - index, label, -1), label, end), names[index]);
  }

  bool add(const Spot& spot, const std::string& text) {
    if (!spot.exists) return false;
    const Size label = font_.measure(text);
    const Box box{static_cast<int>(std::lround(spot.middle.x + (size_.width - label.width) / 2.0)),
                  static_cast<int>(std::lround(spot.middle.y + (size_.height - label.height) / 2.0)), label.width,
                  label.height};
    if (!box.lies_within(size_) || std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); }))
      return false;
    const auto space = static_cast<int>(axis_gap * scale_);
    taken_.push_back({box.x - space, box.y, box.width + 2 * space, box.height});
    placed_.push_back({box, text});
    return true;
  }

  const Axes& axes_;
  Size size_;
  float scale_;
  Font& font_;
  std::vector<Box> taken_;
  std::vector<PlacedLabel> placed_;
};

}  // namespace

Axes make_axes(const View& view, Size size, float display_scale) {
  const PixelAxes map = pixel_axes(view, size);
  const double spacing = std::clamp(std::min(size.width, size.height) / 8.0, closest_spacing * display_scale,
                                    usual_spacing * display_scale);
  const auto axis = [&](const Decimal& centre, double rightward, double upward) {
    const double rate = std::hypot(rightward, upward);
    const PixelPoint direction{rightward / rate, -upward / rate};
    const double log10_rate = std::log10(rate) + map.exponent * std::numbers::ln2 / std::numbers::ln10;
    return Axis{direction, make_ticks(centre, log10_rate, spacing, reach_along(direction, size))};
  };
  return {axis(view.center.re, map.right.x, map.up.x), axis(view.center.im, map.right.y, map.up.y)};
}

void move_to_edges(Axes& axes, Size size) {
  for (Axis& axis : axes) {
    const PixelPoint along = axis.direction;
    const double toward_edge = std::abs(along.x) >= std::abs(along.y) ? -along.x : along.y;
    axis.ticks.zero = std::copysign(reach_along(along, size) - 0.5, toward_edge);
  }
}

GridLines grid_lines(const Axis& axis, Size size) {
  const double centre = dot(axis.direction, middle_of(size));
  const Ticks& ticks = axis.ticks;
  return {float(axis.direction.x),      float(axis.direction.y),
          float(centre + ticks.origin), float(ticks.spacing / ticks.subdivisions),
          float(ticks.subdivisions),    float(centre + ticks.zero)};
}

bool is_upright(const Axes& axes) {
  return std::ranges::all_of(axes, [](const Axis& axis) { return axis.direction.x == 0 || axis.direction.y == 0; });
}

std::vector<PlacedLabel> place_labels(const Axes& axes, Size size, float display_scale, Font& font,
                                      std::vector<Box> taken) {
  return Placer(axes, size, display_scale, font, std::move(taken)).place();
}

}  // namespace fieldscope
