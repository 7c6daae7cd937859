#include "core/curve/ink_plan.h"

#include <algorithm>
#include <glm/common.hpp>

#include "core/curve/paths.h"

namespace fieldscope {
namespace {

using TaskKind = InkPlan::Task::Kind;

constexpr double cost_of_a_task = 1e5, cost_of_laying_a_pixel = 0.1;

class InkPlanner {
 public:
  InkPlanner(Box part, LabelFonts& fonts, const std::stop_token& stop)
      : corner_(part.x, part.y), size_(part.width, part.height), fonts_(fonts), stop_(stop) {}

  InkPlan run(const Drawing& drawing) {
    size_t points = 0;
    for (const Drawing::Mark& mark : drawing.marks) {
      const auto* stroke = std::get_if<Drawing::Stroke>(&mark);
      for (const Drawing::Path& path : stroke != nullptr ? std::span(stroke->paths) : std::span<const Drawing::Path>())
        points += path.size() + 1;
    }
    plan_.points.reserve(points);
    for (const Drawing::Mark& mark : drawing.marks) {
      if (stop_.stop_requested()) return {};
      if (const auto* stroke = std::get_if<Drawing::Stroke>(&mark))
        stroke->dashes.empty() ? add_stroke(*stroke, stroke->paths)
                               : add_stroke(*stroke, dashed(stroke->paths, stroke->dashes));
      if (const auto* dot = std::get_if<Drawing::Dot>(&mark))
        add_sprite(mark, dot->centre, dot->centre, dot->radius + dot->rim_width);
      if (const auto* label = std::get_if<Drawing::Label>(&mark)) add_label(*label);
    }
    for (Stamp& stamp : plan_.stamps) {
      stamp.x -= plan_.box.x;
      stamp.y -= plan_.box.y;
    }
    return std::move(plan_);
  }

 private:
  // The pixels within `reach` of a rectangle, which then count among the ink. It may have no width or height.
  Box claim(PixelPoint low, PixelPoint high, double reach) {
    const glm::ivec2 first(glm::clamp(glm::floor(low - reach), glm::dvec2(0), size_));
    const glm::ivec2 last(glm::clamp(glm::ceil(high + reach), glm::dvec2(0), size_));
    if (last.x <= first.x || last.y <= first.y) return {};
    const Box box{first.x, first.y, last.x - first.x, last.y - first.y}, all = plan_.box.width > 0 ? plan_.box : box;
    const int left = std::min(all.x, box.x), top = std::min(all.y, box.y);
    plan_.box = {left, top, std::max(all.x + all.width, last.x) - left, std::max(all.y + all.height, last.y) - top};
    return box;
  }

  void add_stroke(const Drawing::Stroke& stroke, const Paths& paths) {
    const float reach = stroke.width / 2 + 1, right = float(size_.x) + reach, bottom = float(size_.y) + reach;
    std::vector<StrokePoint>& points = plan_.points;
    const size_t tasks_before = plan_.tasks.size();
    size_t first = points.size();
    float cost = 0;
    const auto end_task = [&] {
      if (points.size() > first + 1)
        plan_.tasks.push_back({TaskKind::cover, cost, first, points.size() - 1 - first, stroke.width / 2});
      first = points.size() - 1;
      cost = 0;
    };
    glm::vec2 low(infinity<float>()), high = -low;
    for (const Drawing::Path& path : paths) {
      bool is_open = false;
      glm::vec2 from(path.front() - corner_);
      for (size_t at = 1; at < path.size(); ++at) {
        const glm::vec2 to(path[at] - corner_), least = glm::min(from, to), most = glm::max(from, to);
        const bool shows = most.x > -reach && most.y > -reach && least.x < right && least.y < bottom;
        if (shows) {
          if (!is_open) points.insert(points.end(), {{not_a_number<float>(), 0}, {from.x, from.y}});
          points.push_back({to.x, to.y});
          low = glm::min(low, least);
          high = glm::max(high, most);
          cost += (std::max(most.x - least.x, most.y - least.y) + 2 * reach) * 2 * reach;
          if (cost > cost_of_a_task) end_task();
        }
        is_open = shows;
        from = to;
      }
    }
    if (cost > 0) end_task();
    const Box box = low.x <= high.x ? claim(low, high, reach) : Box{};
    if (box.width == 0) return plan_.tasks.resize(tasks_before);
    plan_.tasks.push_back({.kind = TaskKind::lay,
                           .cost = cost_of_laying_a_pixel * box.width * box.height,
                           .box = box,
                           .colour = stroke.colour});
  }

  void add_label(const Drawing::Label& label) {
    float em = 0;  // Italics and accents reach past the box that they are laid out in.
    for (const Typeset::Run& run : label.text.runs) em = std::max(em, run.em);
    add_sprite(label, label.pen - glm::dvec2(0, label.text.ascent),
               label.pen + glm::dvec2(label.text.width, label.text.descent), label.rim_width + em / 3);
  }

  void add_sprite(const Drawing::Mark& mark, PixelPoint low, PixelPoint high, double reach) {
    const Box box = claim(low - corner_, high - corner_, reach + 1);
    const size_t pixels = Size{box.width, box.height}.pixels();
    plan_.lacks_labels = plan_.lacks_labels || plan_.atlas.size() + pixels > InkPlan::max_sprite_pixels;
    if (pixels == 0 || plan_.lacks_labels) return;
    const auto overlaps = [&](const Stamp& other) {
      return box.overlaps({other.x, other.y, other.width, other.height});
    };
    std::vector<InkPlan::Task>& tasks = plan_.tasks;
    if (tasks.empty() || tasks.back().kind != TaskKind::stamp || tasks.back().cost > cost_of_a_task ||
        std::ranges::any_of(std::span(plan_.stamps).subspan(tasks.back().first), overlaps)) {
      tasks.push_back({.kind = TaskKind::stamp, .first = plan_.stamps.size()});
    }
    ++tasks.back().count;
    tasks.back().cost += double(pixels);
    plan_.stamps.push_back({box.x, box.y, box.width, box.height, u32(plan_.atlas.size())});
    const Sprite sprite =
        fonts_.sprite_of(mark, {box.x + int(corner_.x), box.y + int(corner_.y), box.width, box.height});
    plan_.atlas.insert(plan_.atlas.end(), sprite.pixels().begin(), sprite.pixels().end());
  }

  glm::dvec2 corner_, size_;
  LabelFonts& fonts_;
  std::stop_token stop_;
  InkPlan plan_;
};

}  // namespace

InkPlan plan_ink(const Drawing& drawing, Box part, LabelFonts& fonts, const std::stop_token& stop) {
  return InkPlanner(part, fonts, stop).run(drawing);
}

}  // namespace fieldscope
