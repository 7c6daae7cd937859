// A nucleus of period P has z_P = z_0.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/base/error.h"
#include "core/escape/find/searched_orbit.h"

namespace fieldscope {
namespace {

Wide<double> offset_to_nucleus(const SearchedOrbit& orbit) {
  return preimage(orbit.wide_slope(), difference(orbit.z(), orbit.start()).to_wide());
}

// Near the start one step is like a h^p, so a whole period is like w^p + c, shrunk by this much.
double log2_minibrot_size(const SearchedMap& map, const BigComplex& c, const SearchedOrbit& period) {
  SearchedOrbit first(map, c, SearchedOrbit::rough_bits);
  const double slope_degree =
      std::max(1.0, std::round((first.log2_first_slope(-20) - first.log2_first_slope(-30)) / 10));
  const double log2_a = first.log2_first_slope(-20) + 20 * slope_degree - std::log2(slope_degree + 1);
  return -(log2_mean_stretch(period.wide_slope()) + (log2_a + period.log2_gain()) / slope_degree);
}

double log2_sizes_in_height(Size picture) {
  constexpr double sizes_in_view = 4.5;  // The nucleus is off-centre: the antenna reaches 2 sizes to one side.
  return std::log2(sizes_in_view * std::max(1.0, double(picture.height) / picture.width));
}

// Newton's method, with more digits whenever the minibrot turns out smaller than they resolve. It gives up on leaving
// `reach`, which is in heights of the picture.
std::optional<Landmark> refine_nucleus(const Search& search, u64 period, double reach) {
  constexpr int most_steps = 64;
  constexpr double least_spare_bits = 96, spare_bits = 160, farthest_stray = 8;
  std::optional<BigComplex> c(search.origin);
  for (int newton_step = 1; newton_step <= most_steps; ++newton_step) {
    const long bits = mpc_get_prec(c->get());
    // A step at most doubles the digits that are right, so the slope needs only half of them.
    SearchedOrbit orbit(search.map, *c, bits / 2 + SearchedOrbit::rough_bits / 2);
    for (u64 n = 1; n <= period; ++n) {
      orbit.step();
      if (!search.goes_on(period, newton_step) || Search::has_run_away(orbit)) return std::nullopt;
      // It has landed on a nucleus whose period divides the one sought.
      if (n < period && period % n == 0 && offset_to_nucleus(orbit).exponent < 40 - bits) period = n;
    }
    const BigComplex change = preimage(orbit.slope(), difference(orbit.z(), orbit.start()));
    const double log2_size = log2_minibrot_size(search.map, *c, orbit);
    *c = difference(*c, change);
    const double distance = search.heights_to(*c);
    if (distance > farthest_stray * reach) return std::nullopt;
    if (!(log2_size > View::min_span_exponent * std::log2(10.0) && log2_size < 64)) continue;
    if (least_spare_bits - log2_size > double(bits)) {
      c.emplace(c->to_decimal(), std::lround(spare_bits - log2_size));
    } else if (change.to_wide().exponent < std::min(log2_size - 50, double(32 - search.bits))) {
      if (distance > reach) return std::nullopt;
      // Without the digits that no pixel needs.
      const View close_up{.center = c->to_decimal(), .span = two_to_the(log2_size - 20).to_decimal(3)};
      return Landmark{.point = point_at(close_up, {1, 1}, {0.5, 0.5}, 12),
                      .period = std::lcm(period, search.map.turn_count),
                      .log2_size = log2_size,
                      .log2_span = log2_size + log2_sizes_in_height(search.request.size),
                      .skew = search.map.folds ? std::optional(skew_that_undoes(orbit.wide_slope())) : std::nullopt};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Landmark> find_minibrot(const SearchRequest& request) {
  const Search search(request);
  search.require_critical_orbit("minibrots");
  // Across a fold, a nucleus that seems near often does not exist.
  const size_t most_tries = search.map.folds ? 48 : 6;
  constexpr double whole_picture = 2;

  std::vector<u64> nearer;  // The periods whose nucleus seems clearly nearer than all before.
  double nearest = infinity<double>();
  SearchedOrbit orbit(search.map, search.origin, SearchedOrbit::rough_bits);
  for (size_t tries = 0; tries < most_tries && !search.is_over(orbit);) {
    if (!search.goes_on(orbit.count())) return std::nullopt;
    orbit.step();
    if (orbit.count() % search.map.turn_count != 0) continue;
    const double distance = search.heights(offset_to_nucleus(orbit));
    if (distance < Search::close) {
      ++tries;
      if (auto found = refine_nucleus(search, orbit.count(), 2 * Search::close)) return found;
    }
    // Inside a component, all multiples of its period seem about as near as it is.
    if (distance < nearest / 2 && distance < whole_picture) {
      nearer.push_back(orbit.count());
      nearest = distance;
    }
  }
  for (const u64 period : nearer | std::views::reverse | std::views::take(most_tries)) {
    if (auto found = refine_nucleus(search, period, whole_picture)) return found;
  }
  if (request.stop.stop_requested()) return std::nullopt;
  search.blame_limit(orbit.count(), "minibrot");
  throw BadInput("there is no minibrot near this place; move closer to the set's edge");
}

}  // namespace fieldscope
