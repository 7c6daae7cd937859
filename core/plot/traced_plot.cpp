#include "core/plot/traced_plot.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <glm/geometric.hpp>

#include "core/plot/pixel/paint.h"

namespace fieldscope {
namespace {

using Path = Drawing::Path;

constexpr size_t most_traced_strokes = 1'000'000;
// In pixels. Strokes whose ends are this near are joined; one that lies this near a path adds nothing to it.
constexpr double widest_join = 0.7, doubling_distance = 0.2;
// How far a path may stray from the strokes, and an outline from its region's pixels, which are known less well.
constexpr double path_tolerance = 0.05, outline_tolerance = 0.15;

double distance_to_segment(PixelPoint point, PixelPoint from, PixelPoint to) {
  const glm::dvec2 along = to - from;
  const double share = std::clamp(glm::dot(point - from, along) / (glm::dot(along, along) + 1e-18), 0.0, 1.0);
  return glm::length(point - from - share * along);
}

// By Douglas and Peucker's method, in stretches so that a long zigzag takes no quadratic time.
Path simplified(const Path& path, double tolerance) {
  constexpr size_t stretch = 2048;
  std::vector<std::pair<size_t, size_t>> open;
  for (size_t last = path.size() - 1; last > 0; last = open.back().first)
    open.emplace_back(last - std::min(last, stretch), last);
  Path kept{path.front()};
  while (!open.empty()) {
    const auto [first, last] = open.back();
    open.pop_back();
    size_t farthest = first;
    double most = tolerance;
    for (size_t at = first + 1; at < last; ++at) {
      const double distance = distance_to_segment(path[at], path[first], path[last]);
      if (distance > most) most = distance, farthest = at;
    }
    if (farthest == first) {
      kept.push_back(path[last]);
    } else {
      open.insert(open.end(), {{farthest, last}, {first, farthest}});
    }
  }
  return kept;
}

// The strokes of one pen, each of which ends up on a path or beside one.
class StrokeChains {
 public:
  void add(int x, int y, Stroke stroke) {
    const PixelPoint corner(x, y);
    loose_[{y, x}] = {corner + PixelPoint(stroke.from.x, stroke.from.y), corner + PixelPoint(stroke.to.x, stroke.to.y)};
  }

  std::vector<Path> paths() {
    std::vector<Path> found;
    while (!loose_.empty()) {
      const auto [from, to] = loose_.extract(loose_.begin()).mapped();
      Path path{from, to};
      extend(path);
      std::ranges::reverse(path);
      extend(path);
      found.push_back(std::move(path));
    }
    return found;
  }

 private:
  using Ends = std::pair<PixelPoint, PixelPoint>;
  using Strokes = std::map<std::pair<int, int>, Ends>;  // By row and column.

  std::vector<Strokes::iterator> round_about(PixelPoint place) {
    constexpr int reach = 2;
    const int x = int(std::floor(place.x)), y = int(std::floor(place.y));
    std::vector<Strokes::iterator> near;
    for (int row = y - reach; row <= y + reach; ++row) {
      for (auto at = loose_.lower_bound({row, x - reach});
           at != loose_.end() && at->first <= std::pair(row, x + reach);)
        near.push_back(at++);
    }
    return near;
  }

  // A curve along the edge between two pixels has a stroke in both.
  void drop_doubles(const Path& path) {
    const auto is_on_path = [&](PixelPoint point) {
      for (size_t at = path.size() - 1; at > 0 && at + 4 > path.size(); --at) {
        if (distance_to_segment(point, path[at - 1], path[at]) < doubling_distance) return true;
      }
      return false;
    };
    for (const auto stroke : round_about(path.back())) {
      if (is_on_path(stroke->second.first) && is_on_path(stroke->second.second)) loose_.erase(stroke);
    }
  }

  // Of the strokes that begin near its end, the path takes the nearest, or at a crossing the straightest.
  void extend(Path& path) {
    constexpr double cost_of_turning = 0.2;
    while (true) {
      drop_doubles(path);
      const PixelPoint end = path.back(), heading = end - path[path.size() - std::min<size_t>(path.size(), 3)];
      double least = infinity<double>();
      auto best = loose_.end();
      Ends next;
      for (const auto stroke : round_about(end)) {
        for (const auto& [from, to] : {stroke->second, Ends(stroke->second.second, stroke->second.first)}) {
          const double gap = glm::length(from - end);
          const double cosine = glm::dot(heading, to - from) / (glm::length(heading) * glm::length(to - from) + 1e-9);
          const double cost = gap - cost_of_turning * cosine;
          if (gap <= widest_join && cost < least) least = cost, best = stroke, next = {from, to};
        }
      }
      if (best == loose_.end()) return;
      loose_.erase(best);
      // Each stroke errs a little at its ends, and the mean of two errs less.
      if (glm::length(next.first - end) < doubling_distance) {
        path.back() = (end + next.first) / 2.0;
      } else {
        path.push_back(next.first);
      }
      path.push_back(next.second);
    }
  }

  Strokes loose_;
};

// Adds the parts of `path` whose coordinate `axis` lies within a dash.
void add_dashes(const Path& path, int axis, const PlotLook& look, std::vector<Path>& dashes) {
  const double period = look.rhythm.period, half = look.rhythm.share * period / 2;
  std::optional<i64> open;  // The number of the dash that reached the last point.
  for (size_t at = 1; at < path.size(); ++at) {
    const PixelPoint from = path[at - 1], to = path[at];
    const double start = from[axis] - look.dash_place[axis], end = to[axis] - look.dash_place[axis];
    const i64 first = std::llround(start / period), last = std::llround(end / period), step = last < first ? -1 : 1;
    for (i64 number = first; number != last + step; number += step) {
      const double low = double(number) * period - half, high = low + 2 * half;
      if (std::max(start, end) < low || std::min(start, end) > high) continue;
      const auto point = [&](double place, PixelPoint inside) {
        const double held = std::clamp(place, low, high);
        return held == place ? inside : from + (to - from) * ((held - start) / (end - start));
      };
      if (open != number) dashes.push_back({point(start, from)});
      dashes.back().push_back(point(end, to));
      open = end >= low && end <= high ? std::optional(number) : std::nullopt;
    }
  }
}

// Marching squares between the pixels' centres. The pixels at the picture's edge are repeated once beyond it.
std::vector<Path> outlines_of(const PlotGrid& grid) {
  const auto fill_at = [&](glm::ivec2 at) {
    if (at.x < -1 || at.y < -1 || at.x > grid.width || at.y > grid.height) return 0.0F;
    return grid.cell_at(std::clamp(at.x, 0, grid.width - 1), std::clamp(at.y, 0, grid.height - 1)).fill();
  };
  const auto is_inside = [&](glm::ivec2 at) { return fill_at(at) > 0.5F; };
  std::vector<Path> outlines;
  std::vector<bool> is_seen(Size{grid.width + 2, grid.height + 2}.pixels());  // The edge left of each pixel.
  const auto seen = [&](glm::ivec2 at) { return is_seen[size_t(at.y + 1) * (grid.width + 2) + at.x + 1]; };
  constexpr glm::ivec2 leftward{-1, 0};
  for (int y = -1; y <= grid.height; ++y) {
    bool was_inside = false;
    for (int x = -1; x <= grid.width; ++x) {
      const glm::ivec2 start(x, y);
      const bool is_after_inside = std::exchange(was_inside, is_inside(start));
      if (is_after_inside || !was_inside || seen(start)) continue;
      Path outline;
      glm::ivec2 inner = start, outward = leftward;
      do {
        if (outward == leftward) seen(inner) = true;
        // Where the two pixels' areas would put an edge that runs between them.
        const double depth = fill_at(inner) + fill_at(inner + outward) - 0.5;
        outline.push_back(PixelPoint(inner) + 0.5 + PixelPoint(outward) * depth);
        const glm::ivec2 along(outward.y, -outward.x);
        if (!is_inside(inner + along)) {
          outward = along;
        } else if (!is_inside(inner + along + outward)) {
          inner += along;
        } else {
          inner += along + outward;
          outward = -along;
        }
      } while (inner != start || outward != leftward);
      if (Path kept = simplified(outline, outline_tolerance); kept.size() > 2) outlines.push_back(std::move(kept));
    }
  }
  return outlines;
}

}  // namespace

std::optional<Drawing> traced_plot(const PlotGrid& grid, const PlotLook& look) {
  StrokeChains solid, level, upright;
  size_t strokes = 0;
  bool has_region = false;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const PlotCell cell = grid.cell_at(x, y);
      has_region = has_region || cell.fill() > 0;
      if ((grid.tiles[grid.tile_number(x, y)].strokes >> PlotGrid::place_in_tile(x, y)) % 2 == 0) {
        if (cell.is_hazy()) return std::nullopt;
        continue;
      }
      if (++strokes > most_traced_strokes) return std::nullopt;
      (cell.pen() == Pen::dashed_level     ? level
       : cell.pen() == Pen::dashed_upright ? upright
                                           : solid)
          .add(x, y, cell.stroke());
    }
  }
  Drawing drawing;
  if (has_region) {
    Rgba tint = look.colour;
    tint.a = u8(std::lround(float(tint.a) * PlotPainter::region_opacity));
    drawing.marks.emplace_back(Drawing::Fill{outlines_of(grid), tint});
  }
  Drawing::Stroke line{.colour = look.colour, .width = look.line_width};
  for (const Path& path : solid.paths()) line.paths.push_back(simplified(path, path_tolerance));
  for (const Path& path : level.paths()) add_dashes(simplified(path, path_tolerance), 0, look, line.paths);
  for (const Path& path : upright.paths()) add_dashes(simplified(path, path_tolerance), 1, look, line.paths);
  drawing.marks.emplace_back(std::move(line));
  return drawing;
}

}  // namespace fieldscope
