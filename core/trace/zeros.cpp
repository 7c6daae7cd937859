#include "core/trace/zeros.h"

#include <algorithm>
#include <deque>

#include "core/trace/digits.h"
#include "core/trace/precise.h"
#include "core/trace/terms.h"

namespace fieldscope {
namespace {

using LineFunction = std::function<Enclosure<double>(Span)>;

// Enough for some hundreds of zeros.
constexpr int most_intervals = 12'000;
constexpr double finest_share = 0x1p-56;

double finest_width(Span span, LineSearch search) {
  return std::max(rounding_error(span.magnitude(), 4), search.coarsest * finest_share);
}

// The part of the interval in which the value's plane allows a zero.
Span where_plane_vanishes(Span span, const Enclosure<double>& value) {
  const double tilt = value.du + value.dv, half = span.width() / 2;
  const double middle = span.middle() - half * (value.mid / tilt);
  const double radius = half * ((value.slack + rounding_error(fabs(value.mid) + fabs(tilt), 4)) / fabs(tilt));
  if (!std::isfinite(middle + radius)) return span;
  return intersection(span, span_around(middle, radius + rounding_error(span.magnitude(), 2)));
}

std::vector<Span> joined_where_they_meet(std::vector<Span> spans) {
  std::ranges::sort(spans, {}, &Span::lo);
  std::vector<Span> joined;
  for (const Span span : spans) {
    if (joined.empty() || !overlap(joined.back(), span)) joined.push_back(span);
    joined.back() = hull(joined.back(), span);
  }
  return joined;
}

// Narrow intervals in which a zero could not be ruled out. Nothing is proved of them yet.
std::vector<Span> suspects(const LineFunction& function, LineSearch search, Effort& effort) {
  std::vector<Span> found;
  std::deque<Span> waiting{search.range};
  for (int count = 0; !waiting.empty() && count < most_intervals && !effort.is_spent(); ++count) {
    const Span span = waiting.front();
    waiting.pop_front();
    const Enclosure<double> value = function(span);
    if (value.has(Doubt::nowhere) || value.range.least_magnitude() > 0) continue;
    const Span rest = where_plane_vanishes(span, value);
    const double middle = rest.middle();
    if (rest.lo > rest.hi) continue;
    const bool has_shrunk = rest.width() < span.width() / 4;
    const auto is_hidden_by_rounding = [&] {
      const Span noise = function({middle, middle}).range;
      return is_continuous(value) && noise.least_magnitude() == 0 && value.range.width() <= 4 * noise.width();
    };
    if (rest.width() <= finest_width(rest, search) || (!has_shrunk && is_hidden_by_rounding())) {
      found.push_back(rest);
    } else if (has_shrunk) {
      waiting.push_back(rest);
    } else {
      waiting.insert(waiting.end(), {{rest.lo, middle}, {middle, rest.hi}});
    }
  }
  // What is left beside a zero of high order lies in one narrow heap.
  found.insert(found.end(), waiting.begin(), waiting.end());
  found = joined_where_they_meet(found);
  const auto is_wide = [&](Span span) { return span.width() > search.coarsest; };
  if (std::erase_if(found, is_wide) > 0 && !waiting.empty()) effort.cut_short();
  return found;
}

struct Bracket {
  Span span;
  int left, right;  // The sure signs at its ends.
};

// The least widening of the interval that has them.
std::optional<Bracket> bracket(const LineFunction& function, Span span, LineSearch search) {
  Bracket found{span, 0, 0};
  const double least_margin = finest_width(span, search) / 4;
  for (int doublings = 0; std::ldexp(least_margin, doublings) <= search.coarsest; doublings += 2) {
    const Span wider = widened(span, std::ldexp(least_margin, doublings));
    if (found.left == 0) found.left = sure_sign(function({found.span.lo = wider.lo, wider.lo}));
    if (found.right == 0) found.right = sure_sign(function({found.span.hi = wider.hi, wider.hi}));
    if (found.left != 0 && found.right != 0) return found;
  }
  return std::nullopt;
}

std::optional<Span> exact_zero_in(const LineFunction& function, Span span) {
  const double round = roundest_in(span);
  return is_exact_zero(function({round, round})) ? std::optional(Span{round, round}) : std::nullopt;
}

// touch(interval) is asked about those that have one sign at both ends.
template <class Touch>
std::vector<Span> proved_zeros(const LineFunction& function, LineSearch search, Effort& effort, const Touch& touch) {
  std::vector<Span> zeros;
  for (const Span suspect : suspects(function, search, effort)) {
    if (effort.is_spent()) break;
    std::optional<Span> zero = exact_zero_in(function, suspect);
    const std::optional<Bracket> ends = zero ? std::nullopt : bracket(function, suspect, search);
    if (ends && is_continuous(function(ends->span))) zero = ends->left != ends->right ? ends->span : touch(ends->span);
    if (zero) zeros.push_back(*zero);
  }
  return joined_where_they_meet(zeros);
}

std::optional<Span> touching_zero(Term term, const BoxFunction& function, LineSearch search, Effort& effort) {
  const std::optional<Term> slope = slope_of(term, Variable::x);
  if (!slope) return std::nullopt;
  const Term y{term.graph, term.graph->add(Variable::y)};
  for (const Span level : simple_zeros(BoxFunction(*slope), search, effort)) {
    const Span gap = function(level).range;
    if (gap.least_magnitude() == 0 && gap_closes(term, *slope, y, {level, {0, 0}}, gap.width())) return level;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Span> simple_zeros(const LineFunction& function, LineSearch search, Effort& effort) {
  return proved_zeros(function, search, effort, [](Span) { return std::optional<Span>(); });
}

std::vector<Span> zeros_of(Term term, LineSearch search, Effort& effort) {
  std::vector<Span> zeros;
  for (const Factor& factor : factors_of(term)) {
    const BoxFunction function(factor.base);
    std::vector<Span> own = proved_zeros(function, search, effort, [&](Span span) {
      return touching_zero(factor.base, function, {span, search.coarsest}, effort);
    });
    for (const Term other : own.empty() ? std::vector<Term>() : factor.others) {
      const BoxFunction rest(other);
      std::erase_if(own, [&](Span zero) { return rest(zero).has(Doubt::partial); });
    }
    zeros.insert(zeros.end(), own.begin(), own.end());
  }
  return joined_where_they_meet(zeros);
}

std::vector<TurningPoint> turning_points_of(Term term, LineSearch search, Effort& effort) {
  const std::optional<Term> slope_term = slope_of(term, Variable::x);
  if (!slope_term || slope_term->is_zero()) return {};
  const BoxFunction function(term), exact_slope(*slope_term);
  // At a cusp the slope changes sign without passing zero.
  const auto slope = [&](Span span) {
    const Enclosure<double> value = exact_slope(span);
    return value.has(Doubt::partial) ? flat(whole_line<double>(), value.flags) : value;
  };
  std::vector<TurningPoint> points;
  for (const Span suspect : suspects(slope, search, effort)) {
    if (effort.is_spent()) break;
    const std::optional<Bracket> ends = bracket(slope, suspect, search);
    if (!ends || ends->left == ends->right || !is_continuous(function(ends->span))) continue;
    if (!points.empty() && overlap(points.back().place, ends->span)) continue;
    points.push_back({ends->span, ends->left > 0});
  }
  return points;
}

}  // namespace fieldscope
