#include "core/overlay/axes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/overlay/scaled_ticks.h"

namespace fieldscope {
namespace {

// In pixels at a display scale of 1. The wider spacing holds the longest label; small pictures get the closer one.
constexpr double closest_spacing = 44, usual_spacing = 76;
constexpr double edge_margin = 3, axis_gap = 5;

using glm::dot;

// How far a box reaches from its middle along a unit vector.
double reach_along(PixelPoint direction, Size size) { return dot(glm::abs(direction), middle_of(size)); }

void move_to_edge(Axis& axis, Size size) {
  const PixelPoint along = axis.direction;
  const double toward_edge = std::abs(along.x) >= std::abs(along.y) ? -along.x : along.y;
  axis.ticks.zero = std::copysign(reach_along(along, size) - 0.5, toward_edge);
}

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

Axes make_axes(const View& view, Size size, float display_scale, const Figure& figure) {
  const PixelAxes map = pixel_axes(view, size);
  const double spacing = std::clamp(std::min(size.width, size.height) / 8.0, closest_spacing * display_scale,
                                    usual_spacing * display_scale);
  const auto axis = [&](AxisScale scale, const Decimal& centre, double rightward, double upward) {
    const double rate = std::hypot(rightward, upward);
    const PixelPoint direction{rightward / rate, -upward / rate};
    const double log10_rate = std::log10(rate) + map.exponent * std::numbers::ln2 / std::numbers::ln10;
    Axis made{direction, make_scaled_ticks(scale, centre, log10_rate, spacing, reach_along(direction, size))};
    if (scale == AxisScale::logarithmic) move_to_edge(made, size);  // It has no 0.
    return made;
  };
  return {axis(figure.x.scale, view.center.re, map.right.x, map.up.x),
          axis(figure.y.scale, view.center.im, map.right.y, map.up.y)};
}

void move_to_edges(Axes& axes, Size size) {
  for (Axis& axis : axes) move_to_edge(axis, size);
}

std::vector<PlacedLabel> place_labels(const Axes& axes, Size size, float display_scale, Font& font,
                                      std::vector<Box> taken) {
  return Placer(axes, size, display_scale, font, std::move(taken)).place();
}

std::optional<Box> place_at_end(const Axes& axes, int index, Size title, Size size, float display_scale,
                                const std::vector<Box>& taken) {
  const Axis &own = axes.at(index), &other = axes.at(1 - index);
  const PixelPoint room = middle_of(size) - middle_of(title) - 2 * edge_margin * display_scale;
  if (room.x < 0 || room.y < 0) return std::nullopt;
  const PixelPoint side = other.direction, across{-side.y, side.x};
  const PixelPoint along = dot(across, own.direction) < 0 ? -across : across;
  const double reach = reach_along(side, size), step = 2 * display_scale, gap = axis_gap * display_scale;
  const double beside = std::clamp(other.ticks.zero, -reach, reach) + reach_along(side, title) + gap;
  const auto box_at = [&](double offset, double retreat) {
    const PixelPoint foot = glm::clamp(side * (beside + offset), -room, room);
    double end = infinity<double>();
    for (const int part : {0, 1}) {
      if (along[part] != 0) end = std::min(end, (std::copysign(room[part], along[part]) - foot[part]) / along[part]);
    }
    const PixelPoint corner = foot + along * (end - retreat) + middle_of(size) - middle_of(title);
    return Box{int(std::lround(corner.x)), int(std::lround(corner.y)), title.width, title.height};
  };
  const auto is_free = [&](Box box) {
    const auto space = static_cast<int>(gap);
    const Box spaced{box.x - space, box.y, box.width + 2 * space, box.height};
    return box.lies_within(size) && std::ranges::none_of(taken, [&](const Box& used) { return spaced.overlaps(used); });
  };
  // First it steps past the labels, which follow an axis that leaves the picture; then back along the axis.
  constexpr int steps_aside = 40, steps_back = 12;
  for (int back = 0; back < steps_back; ++back) {
    for (int aside = 0; aside < steps_aside; ++aside) {
      const double offset = (other.ticks.zero > 0 && beside > reach - steps_aside * step ? -step : step) * aside;
      const Box box = box_at(offset, back * 2 * reach_along(along, size) / steps_back);
      if (is_free(box)) return box;
    }
  }
  return std::nullopt;
}

}  // namespace fieldscope
