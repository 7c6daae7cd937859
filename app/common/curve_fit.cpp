#include "app/common/curve_fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <optional>

#include "app/common/view_shape.h"
#include "core/base/error.h"
#include "core/picture/renderer.h"
#include "cpu/cpu_backend.h"

namespace fieldscope {
namespace {

// The plot is drawn in a small picture, whose proofs miss no part of it, and that closes in from far away.
constexpr int side = 64, most_rounds = 24;
constexpr double farthest = 1e12, farthest_decade = 100, margin = 0.08;
// A closed curve gets square pixels unless they would leave it thinner than this share of the picture.
constexpr double thinnest_share = 0.2;

struct Interval {
  double low, high;

  double length() const { return high - low; }
  double middle() const { return (low + high) / 2; }
  Interval with_length(double wanted) const { return {middle() - wanted / 2, middle() + wanted / 2}; }
};
using Frame = std::array<Interval, 2>;  // x, then y.

// The first and last cells along an axis that hold some of the curve.
struct Cells {
  int first = side, last = -1;

  bool is_empty() const { return last < first; }
  bool runs_off() const { return first == 0 || last == side - 1; }
  void take_in(Cells other) { *this = {std::min(first, other.first), std::max(last, other.last)}; }
};
using Lines = std::array<Cells, side>;

Cells all_of(const Lines& lines) {
  Cells all;
  for (const Cells line : lines) all.take_in(line);
  return all;
}

// A few lines that run off the picture are taken for poles, and left out.
Cells without_poles(const Lines& lines) {
  Cells rest;
  int poles = 0, others = 0;
  for (const Cells line : lines) {
    if (line.is_empty()) continue;
    ++(line.runs_off() ? poles : others);
    if (!line.runs_off()) rest.take_in(line);
  }
  return poles < others ? rest : all_of(lines);
}

View view_of(const Frame& frame) {
  const auto decimal = Decimal::from_double;
  return view_from_bounds(decimal(frame[0].low), decimal(frame[0].high), decimal(frame[1].low), decimal(frame[1].high));
}

// Outward, to two digits of its length.
Interval tidied(Interval interval) {
  const int exponent = static_cast<int>(std::floor(std::log10(interval.length()))) - 1;
  const double unit = std::pow(10, exponent);
  const auto times_unit = [&](double count) {
    return Decimal::parse(std::format("{:.0f}e{}", count, exponent)).to_double();
  };
  return {times_unit(std::floor(interval.low / unit)), times_unit(std::ceil(interval.high / unit))};
}

class Fitter {
 public:
  Fitter(const PlotLayer& plot, const Scene& scene, const std::stop_token& stop)
      : scene_{.layers = {{plot}},
               .parameters = scene.parameters,
               .figure = {.x = {.scale = scene.figure.x.scale}, .y = {.scale = scene.figure.y.scale}}},
        stop_(stop) {}

  // For each axis, the cells on each line along it. Of a region, only the edge counts.
  std::array<Lines, 2> look_at(const Frame& frame) {
    constexpr double slice_ms = 20;
    scene_.view = view_of(frame);
    renderer_.show(scene_, {side, side}, {});
    while (!renderer_.is_finished()) {
      if (stop_.stop_requested()) return {};
      renderer_.work(slice_ms);
    }
    const std::vector<double> values = renderer_.values();
    const auto is_on = [&](int x, int y) {
      return values[(side - 1 - std::clamp(y, 0, side - 1)) * side + std::clamp(x, 0, side - 1)] > 0;
    };
    std::array<Lines, 2> lines;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        if (!is_on(x, y) || (is_on(x - 1, y) && is_on(x + 1, y) && is_on(x, y - 1) && is_on(x, y + 1))) continue;
        lines[0][y].take_in({x, x});
        lines[1][x].take_in({y, y});
      }
    }
    return lines;
  }

  // Finds the curve's range along the free axes, within `seen` along the other. Nothing if it has none there, or no
  // end. An axis along which it has no extent keeps the length that it has in `seen`.
  std::optional<Frame> close_in(std::array<bool, 2> is_free, const Frame& seen) {
    const std::array<bool, 2> was_free = is_free;
    Frame frame = seen;
    for (const int axis : {0, 1}) {
      const double reach =
          (axis == 0 ? scene_.figure.x : scene_.figure.y).is_logarithmic() ? farthest_decade : farthest;
      frame[axis] = is_free[axis] ? Interval{-reach, reach} : seen[axis];
    }
    for (int round = 0; round < most_rounds && (is_free[0] || is_free[1]); ++round) {
      const std::array<Lines, 2> lines = look_at(frame);
      if (all_of(lines[0]).is_empty()) return std::nullopt;
      bool has_narrowed = false;
      for (const int axis : {0, 1}) {
        if (!is_free[axis]) continue;
        Interval& range = frame[axis];
        const Cells cells = is_free[1 - axis] ? all_of(lines[axis]) : without_poles(lines[axis]);
        if (round == 0 && cells.runs_off()) return std::nullopt;
        const double cell = range.length() / side;
        range = {range.low + cells.first * cell, range.low + (cells.last + 1) * cell};
        has_narrowed = has_narrowed || cells.last - cells.first < side / 2;
        is_free[axis] = !has_no_extent(range);
        // What touches the frame would pass for a pole in the next round.
        range = {range.low - cell, range.high + cell};
      }
      if (!has_narrowed) break;
    }
    for (const int axis : {0, 1}) {
      if (!was_free[axis]) continue;
      Interval& range = frame[axis];
      range = tidied(range.with_length(is_free[axis] ? range.length() * (1 + margin)
                                                     : std::max(seen[axis].length(), range.length())));
    }
    return frame;
  }

 private:
  static bool has_no_extent(Interval range) { return range.length() < 1e-9 * std::max(std::abs(range.middle()), 1.0); }

  Scene scene_;
  std::stop_token stop_;
  std::unique_ptr<Backend> backend_ = make_cpu_backend();
  Renderer renderer_{*backend_};
};

Frame frame_of(View view, Size picture) {
  view.rotation_degrees = 0;
  view.transform = {};
  const auto [left, right, bottom, top] = edges_of(view, picture, 3);
  const Frame frame{{{left.to_double(), right.to_double()}, {bottom.to_double(), top.to_double()}}};
  const auto is_usable = [](Interval range) { return range.length() > 0; };
  if (!std::ranges::all_of(frame, is_usable))
    throw BadInput("This zoom is too deep for plots. Zoom out, or press Home.");
  return frame;
}

}  // namespace

View view_fitted_to(const PlotLayer& plot, const Scene& scene, Size picture, const std::stop_token& stop) {
  Fitter fitter(plot, scene, stop);
  const Frame seen = frame_of(scene.view, picture);
  if (const std::optional<Frame> whole = fitter.close_in({true, true}, seen)) {
    View view = view_of(*whole);
    const double across = (*whole)[0].length() / picture.width, up = (*whole)[1].length() / picture.height;
    if (std::min(across, up) < thinnest_share * std::max(across, up)) return view;
    if (across > up) return squared(view, picture);
    view.width.reset();
    return view;
  }
  // As a graph does, it keeps its x if it can.
  for (const std::array is_free : {std::array{false, true}, std::array{true, false}}) {
    if (const std::optional<Frame> frame = fitter.close_in(is_free, seen)) return view_of(*frame);
  }
  throw BadInput("The curve has no ends in line with this view. Move toward it, or type the ranges in the View tab.");
}

}  // namespace fieldscope
