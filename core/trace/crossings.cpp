#include "core/trace/crossings.h"

#include <algorithm>
#include <deque>

#include "core/trace/digits.h"
#include "core/trace/precise.h"
#include "core/trace/terms.h"

namespace fieldscope {
namespace {

constexpr int most_boxes = 30'000;
// Smaller suspects are not split, though their planes may still narrow them.
constexpr double least_split_share = 0x1p-20, least_margin_share = 0x1p-56;

bool boxes_meet(const PlaneBox& a, const PlaneBox& b) { return overlap(a[0], b[0]) && overlap(a[1], b[1]); }

// Takes in every box of the list that it meets.
void join_into(std::vector<PlaneBox>& boxes, PlaneBox box) {
  const auto meets = [&](const PlaneBox& other) { return boxes_meet(box, other); };
  for (auto met = std::ranges::find_if(boxes, meets); met != boxes.end(); met = std::ranges::find_if(boxes, meets)) {
    box = {hull(box[0], (*met)[0]), hull(box[1], (*met)[1])};
    boxes.erase(met);
  }
  boxes.push_back(box);
}

// The part of the box in which both planes allow a zero, by Cramer's rule; nothing if there is none.
std::optional<PlaneBox> where_planes_vanish(PlaneBox box, const Enclosure<double>& a, const Enclosure<double>& b) {
  const double determinant = a.du * b.dv - a.dv * b.du;
  for (const int axis : {0, 1}) {
    const double a_across = axis == 0 ? a.dv : -a.du, b_across = axis == 0 ? b.dv : -b.du;
    const double shift = b.mid * a_across - a.mid * b_across;
    const double doubt = (a.slack + rounding_error(fabs(a.mid) + a.tilt(), 8)) * fabs(b_across) +
                         (b.slack + rounding_error(fabs(b.mid) + b.tilt(), 8)) * fabs(a_across);
    if (fabs(shift) - doubt > fabs(determinant)) return std::nullopt;
    Span& span = box[axis];
    const double middle = span.middle() + span.width() / 2 * (shift / determinant);
    const double radius = span.width() / 2 * (doubt / fabs(determinant)) + rounding_error(span.magnitude(), 4);
    if (std::isfinite(middle + radius)) span = intersection(span, span_around(middle, radius));
    if (span.lo > span.hi) return std::nullopt;
  }
  return box;
}

class Crossings {
 public:
  Crossings(Term first, Term second, const PlaneSearch& search, Effort& effort)
      : first_term_(first), second_term_(second), first_(first), second_(second), search_(search), effort_(effort) {}

  std::vector<PlaneBox> find(bool with_touches) {
    std::vector<PlaneBox> proved;
    for (const PlaneBox& suspect : suspects()) {
      if (effort_.is_spent()) break;
      std::optional<PlaneBox> zero = exact_zero_in(suspect);
      if (!zero) zero = crossing_about(suspect);
      if (!zero && with_touches) zero = touch_about(suspect);
      if (zero) join_into(proved, *zero);
    }
    return proved;
  }

 private:
  double size_along(const PlaneBox& box, int axis) const { return box[axis].width() / search_.coarsest[axis]; }
  double size_of(const PlaneBox& box) const { return std::max(size_along(box, 0), size_along(box, 1)); }

  PlaneBox grown(const PlaneBox& box, double share) const {
    return {widened(box[0], share * search_.coarsest[0]), widened(box[1], share * search_.coarsest[1])};
  }

  std::optional<PlaneBox> narrowed_down(const PlaneBox& box) const {
    const auto is_ruled_out = [](const auto& value) {
      return value.has(Doubt::nowhere) || value.range.least_magnitude() > 0;
    };
    const Enclosure<double> a = first_(box);
    if (is_ruled_out(a)) return std::nullopt;
    const Enclosure<double> b = second_(box);
    return is_ruled_out(b) ? std::nullopt : where_planes_vanish(box, a, b);
  }

  // Small boxes in which a common zero could not be ruled out. Nothing is proved of them yet.
  std::vector<PlaneBox> suspects() {
    std::vector<PlaneBox> found;
    std::deque<PlaneBox> waiting{search_.box};
    for (int count = 0; !waiting.empty() && count < most_boxes && !effort_.is_spent(); ++count) {
      const PlaneBox box = waiting.front();
      waiting.pop_front();
      const std::optional<PlaneBox> rest = narrowed_down(box);
      if (!rest) continue;
      const int axis = size_along(*rest, 0) >= size_along(*rest, 1) ? 0 : 1;
      const Span longer = (*rest)[axis];
      if (size_of(*rest) < size_of(box) / 2 && size_of(*rest) > least_margin_share) {
        waiting.push_back(*rest);
      } else if (size_of(*rest) < least_split_share || longer.width() < rounding_error(longer.magnitude(), 16)) {
        join_into(found, *rest);
      } else {
        waiting.insert(waiting.end(), 2, *rest);
        waiting.back()[axis].lo = waiting[waiting.size() - 2][axis].hi = longer.middle();
      }
    }
    // What is left beside a close touch lies in one small heap.
    for (const PlaneBox& box : waiting) {
      if (effort_.is_spent()) break;
      join_into(found, box);
    }
    const auto is_large = [&](const PlaneBox& box) { return size_of(box) > 1; };
    if (std::erase_if(found, is_large) > 0 && !waiting.empty()) effort_.cut_short();
    return found;
  }

  std::optional<PlaneBox> exact_zero_in(const PlaneBox& box) const {
    const double x = roundest_in(box[0]), y = roundest_in(box[1]);
    const PlaneBox point{{{x, x}, {y, y}}};
    return is_exact_zero(first_(point)) && is_exact_zero(second_(point)) ? std::optional(point) : std::nullopt;
  }

  std::optional<PlaneBox> crossing_about(const PlaneBox& suspect) const {
    const double least_share = std::max(size_of(suspect), least_margin_share);
    for (int doublings = 0; std::ldexp(least_share, doublings) < 1; doublings += 2) {
      const PlaneBox box = grown(suspect, std::ldexp(least_share, doublings));
      const Enclosure<double> a = first_(box), b = second_(box);
      if (is_continuous(a) && is_continuous(b) && surely_cross(a, b)) return where_planes_vanish(box, a, b);
    }
    return std::nullopt;
  }

  // Where curves touch, their gradients are parallel; and the curve on which that holds crosses them.
  std::optional<PlaneBox> touch_about(const PlaneBox& suspect) const {
    const auto ax = slope_of(first_term_, Variable::x), ay = slope_of(first_term_, Variable::y);
    const auto bx = slope_of(second_term_, Variable::x), by = slope_of(second_term_, Variable::y);
    const PlaneBox near = grown(suspect, size_of(suspect));
    if (!ax || !ay || !bx || !by || !is_continuous(first_(near)) || !is_continuous(second_(near))) return std::nullopt;
    const Term skew = *ax * *by - *ay * *bx;
    if (skew.is_zero()) return std::nullopt;
    for (const PlaneBox& box : Crossings(first_term_, skew, {near, search_.coarsest}, effort_).find(false)) {
      const Span gap = second_(box).range;
      if (gap.least_magnitude() == 0 && gap_closes(second_term_, first_term_, skew, box, gap.width())) return box;
    }
    return std::nullopt;
  }

  Term first_term_, second_term_;
  BoxFunction first_, second_;
  PlaneSearch search_;
  Effort& effort_;
};

}  // namespace

std::vector<PlaneBox> common_zeros(Term first, Term second, const PlaneSearch& search, Effort& effort) {
  if (first.id == second.id || effort.is_spent()) return {};
  return Crossings(first, second, search, effort).find(true);
}

}  // namespace fieldscope
