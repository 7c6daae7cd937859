#include "core/escape/find/landmark.h"

#include <cmath>
#include <format>

#include "core/escape/find/searched_orbit.h"

namespace fieldscope {

std::optional<Skew> find_skew(const SearchRequest& request) {
  const Search search(request);
  if (!search.map.folds) return Skew();
  // Once the picture's image is as large as z, later steps treat each part of it differently.
  const double log2_picture = log2_of(request.view.span);
  SearchedOrbit orbit(search.map, search.origin, SearchedOrbit::rough_bits);
  do {
    if (!search.goes_on(orbit.count())) return std::nullopt;
    orbit.step();
  } while (log2_length(orbit.wide_slope()) + log2_picture < 0 && !search.is_over(orbit));
  return skew_that_undoes(orbit.wide_slope());
}

View view_toward(const Landmark& landmark, const View& from, double share) {
  View view = from;
  view.center = landmark.point;
  if (landmark.kind != Landmark::Kind::minibrot) return view;
  view.span = two_to_the(std::lerp(log2_of(from.span), landmark.log2_span, share)).to_decimal(3);
  view.width.reset();
  if (landmark.skew) view.transform = with_skew(from.transform, *landmark.skew);
  return view;
}

std::string describe(const Landmark& landmark) {
  if (landmark.kind == Landmark::Kind::misiurewicz)
    return std::format("Misiurewicz point of preperiod {} and period {}", landmark.preperiod, landmark.period);
  return std::format("Minibrot of period {}, at a depth of {}", landmark.period,
                     two_to_the(landmark.log2_size).to_decimal(2).text());
}

}  // namespace fieldscope
