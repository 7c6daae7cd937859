// A Misiurewicz point of preperiod q and period p has z_(q+p) = z_q, and q is above 0.
#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/error.h"
#include "core/escape/find/searched_orbit.h"

namespace fieldscope {
namespace {

struct Repeat {
  u64 preperiod, period;
};

// The move in c that would make two points of one orbit meet.
BigComplex step_to_meet(const SearchedOrbit& early, const SearchedOrbit& late) {
  return preimage({difference(late.slope().x, early.slope().x), difference(late.slope().y, early.slope().y)},
                  difference(late.z(), early.z()));
}

// The recent points of an orbit, rounded, among which to look for one that the next comes back to.
class OrbitMemory {
 public:
  OrbitMemory(const Search& search, double reach)
      : search_(&search),
        reach_(reach),
        log2_reach_(search.pixel_exponent + std::log2(reach * search.request.size.height)) {}

  // The periods with which the orbit's present point repeats for some c within reach, lowest first.
  std::vector<u64> take(const SearchedOrbit& orbit) {
    // Until the reach has grown to where doubles resolve it, a repeat cannot be seen; but it lasts until then.
    constexpr double log2_resolved = -40, log2_remembered = -80;
    const Point point{orbit.z().to_wide(), orbit.wide_slope(), orbit.count()};
    const double log2_tolerance = log2_reach_ + log2_length(point.slope) + 2;
    if (log2_tolerance < log2_remembered) return {};
    std::vector<u64> periods;
    const double x = narrow(point.z).re, tolerance = std::exp2(log2_tolerance);
    for (auto at = by_x_.lower_bound(x - tolerance);
         log2_tolerance >= log2_resolved && at != by_x_.end() && at->first <= x + tolerance; ++at) {
      const Point& early = at->second;
      const Wide<double> offset =
          preimage({point.slope.x - early.slope.x, point.slope.y - early.slope.y}, point.z - early.z);
      const u64 period = point.count - early.count;
      if (period % search_->map.turn_count == 0 && search_->heights(offset) < reach_) periods.push_back(period);
    }
    by_x_.emplace(x, point);
    std::ranges::sort(periods);
    return periods;
  }

  bool is_full() const { return by_x_.size() >= 1'000'000; }

 private:
  struct Point {
    Wide<double> z;
    LinearMap<double> slope;
    u64 count;
  };

  const Search* search_;
  double reach_, log2_reach_;
  std::multimap<double, Point> by_x_;
};

bool run_on(const Search& search, SearchedOrbit& orbit, u64 steps, u64 period, int newton_step) {
  for (u64 taken = 0; taken < steps; ++taken) {
    orbit.step();
    if (!search.goes_on(period, newton_step) || Search::has_run_away(orbit)) return false;
  }
  return true;
}

bool is_rounding(const BigComplex& change) { return change.to_wide().exponent < 32 - mpc_get_prec(change.get()); }

// Newton's method. A nucleus solves the same equation, but as a multiple root, which is not reached in so few steps.
bool refine_repeat(const Search& search, BigComplex& c, Repeat repeat, double reach) {
  constexpr int most_steps = 12;
  for (int newton_step = 1; newton_step <= most_steps; ++newton_step) {
    SearchedOrbit early(search.map, c, mpc_get_prec(c.get()));
    if (!run_on(search, early, repeat.preperiod, repeat.period, newton_step)) return false;
    SearchedOrbit late = early;
    if (!run_on(search, late, repeat.period, repeat.period, newton_step)) return false;
    const BigComplex change = step_to_meet(early, late);
    c = difference(c, change);
    if (search.heights_to(c) > reach) return false;
    if (is_rounding(change)) return true;
  }
  return false;
}

// The least period and preperiod of a point that has these.
std::optional<Repeat> least_repeat(const Search& search, const BigComplex& c, Repeat repeat) {
  const SearchedOrbit first(search.map, c, SearchedOrbit::rough_bits);
  SearchedOrbit on_cycle = first;
  if (!run_on(search, on_cycle, repeat.preperiod, repeat.period, 1)) return std::nullopt;
  SearchedOrbit round = on_cycle;
  for (u64 period = 1; period < repeat.period; ++period) {
    if (!run_on(search, round, 1, repeat.period, 1)) return std::nullopt;
    if (repeat.period % period == 0 && period % search.map.turn_count == 0 &&
        is_rounding(step_to_meet(on_cycle, round)))
      repeat.period = period;
  }
  SearchedOrbit early = first, late = first;
  if (!run_on(search, late, repeat.period, repeat.period, 1)) return std::nullopt;
  while (early.count() < repeat.preperiod && !is_rounding(step_to_meet(early, late))) {
    early.step();
    if (!run_on(search, late, 1, repeat.period, 1)) return std::nullopt;
  }
  return Repeat{early.count(), repeat.period};
}

std::optional<Landmark> misiurewicz_point_with(const Search& search, Repeat seen, double reach) {
  constexpr long bits_to_zoom_on = 1000;
  BigComplex c = search.origin;
  if (!refine_repeat(search, c, seen, reach)) return std::nullopt;
  const std::optional<Repeat> least = least_repeat(search, c, seen);
  BigComplex exact(c.to_decimal(), search.bits + bits_to_zoom_on);
  if (!least || least->preperiod == 0 || !refine_repeat(search, exact, *least, reach)) return std::nullopt;
  // Rounded short of the last digits, so that a point such as i comes out whole.
  const View deepest{.center = exact.to_decimal(),
                     .span = two_to_the(double(64 - search.bits - bits_to_zoom_on)).to_decimal(3)};
  return Landmark{.kind = Landmark::Kind::misiurewicz,
                  .point = point_at(deepest, {1, 1}, {0.5, 0.5}),
                  .period = least->period,
                  .preperiod = least->preperiod};
}

}  // namespace

std::optional<Landmark> find_misiurewicz_point(const SearchRequest& request) {
  constexpr int most_tries = 32;
  const Search search(request);
  search.require_critical_orbit("Misiurewicz points");
  u64 steps = 0;
  for (const double reach : {Search::close, 0.25, 1.0}) {
    SearchedOrbit orbit(search.map, search.origin, SearchedOrbit::rough_bits);
    OrbitMemory memory(search, reach);
    std::map<u64, u64> failed_until;  // A period that fails would fail for the rest of that round too.
    for (int tries = 0; tries < most_tries && !search.is_over(orbit) && !memory.is_full();) {
      if (!search.goes_on(orbit.count())) return std::nullopt;
      orbit.step();
      for (const u64 period : memory.take(orbit)) {
        if (orbit.count() < failed_until[period]) continue;
        if (auto found = misiurewicz_point_with(search, {orbit.count() - period, period}, 2 * reach)) return found;
        failed_until[period] = orbit.count() + period;
        if (++tries == most_tries) break;
      }
    }
    steps = orbit.count();
  }
  if (request.stop.stop_requested()) return std::nullopt;
  search.blame_limit(steps, "Misiurewicz point");
  throw BadInput("there is no Misiurewicz point near this place; point at a tip, a fork or the middle of a spiral");
}

}  // namespace fieldscope
