#include "core/curve/field_samples.h"

#include <algorithm>
#include <map>

#include "core/base/parallel.h"

namespace fieldscope {
namespace {

// Marching squares. An edge is numbered by twice its first corner, plus 1 if it runs down.
class ZeroTracer {
 public:
  ZeroTracer(PlaneFunction& velocity, double time, int axis, const FieldSamples& samples, const PlaneMap& map)
      : velocity_(velocity), time_(time), axis_(axis), samples_(samples), map_(map) {}

  void visit_cell(int corner) {
    const int below = corner + samples_.columns;
    std::vector<int> crossed;
    for (const int edge : {2 * corner, 2 * (corner + 1) + 1, 2 * below, 2 * corner + 1}) {
      if (is_crossed(edge)) crossed.push_back(edge);
    }
    if (crossed.size() == 4) {
      const double middle = value_at((samples_.place(corner) + samples_.place(below + 1)) / 2.0);
      if ((middle > 0) != (samples_.velocities[corner][axis_] > 0)) std::swap(crossed[1], crossed[3]);
    }
    for (size_t at = 0; at + 1 < crossed.size(); at += 2) {
      crossings_[crossed[at]].neighbours.push_back(crossed[at + 1]);
      crossings_[crossed[at + 1]].neighbours.push_back(crossed[at]);
    }
  }

  Paths joined() {
    Paths paths;
    PathClipper pen(map_.size(), paths);
    for (const size_t links : {1, 2}) {  // Lines from their ends, and then loops.
      for (auto& [first, crossing] : crossings_) {
        if (crossing.neighbours.size() != links) continue;
        pen.lift();
        pen.line_to(crossing.place);
        for (int edge = first; !crossings_[edge].neighbours.empty();) {
          const int next = crossings_[edge].neighbours.back();
          crossings_[edge].neighbours.pop_back();
          std::erase(crossings_[next].neighbours, edge);
          pen.line_to(crossings_[edge = next].place);
        }
      }
    }
    return paths;
  }

 private:
  struct Crossing {
    PixelPoint place;
    bool is_zero = false;
    std::vector<int> neighbours;
  };

  double value_at(PixelPoint place) { return velocity_(map_.to_plane(place), time_)[axis_]; }

  bool is_crossed(int edge) {
    constexpr int halvings = 12;
    const int first = edge / 2, second = first + (edge % 2 == 0 ? 1 : samples_.columns);
    std::array values{samples_.velocities[first][axis_], samples_.velocities[second][axis_]};
    if ((values[0] > 0) == (values[1] > 0) || !std::isfinite(values[0] - values[1])) return false;
    const auto [found, is_new] = crossings_.try_emplace(edge);
    if (!is_new) return found->second.is_zero;
    const double rise = std::abs(values[1] - values[0]);
    std::array ends{samples_.place(first), samples_.place(second)};
    for (int halving = 0; halving < halvings; ++halving) {
      const PixelPoint middle = (ends[0] + ends[1]) / 2.0;
      const double value = value_at(middle);
      if (std::isnan(value)) return false;
      const int side = (value > 0) == (values[0] > 0) ? 0 : 1;
      ends[side] = middle;
      values[side] = value;
    }
    found->second = {(ends[0] + ends[1]) / 2.0, std::abs(values[1] - values[0]) < rise / 4};
    return found->second.is_zero;
  }

  PlaneFunction& velocity_;
  double time_;
  int axis_;
  const FieldSamples& samples_;
  const PlaneMap& map_;
  std::map<int, Crossing> crossings_;
};

}  // namespace

void for_each_in_parallel(int count, int grain, const PlaneFunction& velocity, const std::stop_token& stop,
                          const std::function<void(PlaneFunction&, int)>& work) {
  share_out(count, count / grain, [&] {
    return [&, own = velocity](int number) mutable {
      if (!stop.stop_requested()) work(own, number);
    };
  });
}

FieldSamples::FieldSamples(const PlaneFunction& velocity, double time, const PlaneMap& map, double cell,
                           PixelPoint first, const std::stop_token& stop)
    : columns(int((map.size().width - first.x) / cell) + 2),
      rows(int((map.size().height - first.y) / cell) + 2),
      spacing(cell),
      corner(first),
      velocities(size_t(columns) * rows) {
  constexpr int samples_worth_a_thread = 8192;
  for_each_in_parallel(rows, divide_up(samples_worth_a_thread, columns), velocity, stop,
                       [&](PlaneFunction& own, int row) {
                         for (int index = row * columns; index < (row + 1) * columns && !stop.stop_requested(); ++index)
                           velocities[index] = own(map.to_plane(place(index)), time);
                       });
}

Paths nullcline(PlaneFunction velocity, double time, int axis, const FieldSamples& samples, const PlaneMap& map,
                const std::stop_token& stop) {
  ZeroTracer tracer(velocity, time, axis, samples, map);
  for (int row = 0; row + 1 < samples.rows && !stop.stop_requested(); ++row) {
    for (int column = 0; column + 1 < samples.columns; ++column) tracer.visit_cell(row * samples.columns + column);
  }
  return tracer.joined();
}

}  // namespace fieldscope
