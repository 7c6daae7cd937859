#include "core/timeline/fade.h"

#include <cmath>
#include <set>

#include "core/render/palette.h"

namespace fieldscope {
namespace {

using Stops = std::vector<GradientStop>;

// Enough that straight blends between them look like a palette's spline.
constexpr int stops_for_a_palette = 64;

Stops sorted_stops(const KeyColours& colours) {
  Stops stops = colours.gradient;
  if (stops.empty()) {
    for (const Light colour : sample_palette_cycle(find_palette(colours.palette), stops_for_a_palette))
      stops.push_back({double(stops.size()) / stops_for_a_palette, to_rgba(colour)});
  }
  std::ranges::stable_sort(stops, {}, &GradientStop::position);
  return stops;
}

// With the last stop a turn earlier, and the first a turn later.
Stops wrapped(Stops stops) {
  const GradientStop first = stops.front(), last = stops.back();
  stops.insert(stops.begin(), {last.position - 1, last.colour});
  stops.push_back({first.position + 1, first.colour});
  return stops;
}

// Just before the position and just after it. They differ at a hard edge, where stops share a position.
std::pair<Rgba, Rgba> colours_at(const Stops& stops, double position) {
  const auto there = std::ranges::equal_range(stops, position, {}, &GradientStop::position);
  if (!there.empty()) return {there.front().colour, there.back().colour};
  const GradientStop &before = *std::prev(there.begin()), &after = *there.begin();
  const Rgba colour =
      oklab_mix(before.colour, after.colour, float((position - before.position) / (after.position - before.position)));
  return {colour, colour};
}

Stops cross_faded(const Stops& from, const Stops& to, float share) {
  constexpr size_t most_positions = FractalColouring::max_gradient_stops / 2;
  std::set<double> positions;
  for (const Stops* stops : {&from, &to}) {
    for (const GradientStop& stop : *stops) positions.insert(stop.position);
  }
  if (positions.size() > most_positions) {
    positions.clear();
    while (positions.size() < most_positions) positions.insert(double(positions.size()) / most_positions);
  }
  const Stops first = wrapped(from), last = wrapped(to);
  Stops stops;
  for (const double position : positions) {
    const auto one = colours_at(first, position), other = colours_at(last, position);
    stops.push_back({position, oklab_mix(one.first, other.first, share)});
    if (const Rgba after = oklab_mix(one.second, other.second, share); !(after == stops.back().colour))
      stops.push_back({position, after});
  }
  return stops;
}

KeyColours even_ramp(const KeyColours& colours) {
  constexpr int count = 129;
  const std::vector<Light> named = sample_palette(find_palette(colours.palette), count);
  const Stops own = sorted_stops(colours);
  KeyColours ramp{.palette = colours.palette};
  for (int index = 0; index < count; ++index) {
    const double share = double(index) / (count - 1),
                 place = std::lerp(own.front().position, own.back().position, share);
    ramp.gradient.push_back({share, colours.gradient.empty() ? to_rgba(named[index]) : colours_at(own, place).first});
  }
  return ramp;
}

}  // namespace

KeyColours faded(const KeyColours& from, const KeyColours& to, double share) {
  if (share <= 0 || from == to) return from;
  if (share >= 1) return to;
  Stops stops = sorted_stops(from);
  const Stops last = sorted_stops(to);
  if (stops.size() != last.size()) return {from.palette, cross_faded(stops, last, float(share))};
  for (size_t index = 0; index < stops.size(); ++index) {
    stops[index] = {std::lerp(stops[index].position, last[index].position, share),
                    oklab_mix(stops[index].colour, last[index].colour, float(share))};
  }
  return {from.palette, stops};
}

KeyColours faded_ramp(const KeyColours& from, const KeyColours& to, double share) {
  const bool are_alike = from == to || (!from.gradient.empty() && from.gradient.size() == to.gradient.size());
  if (share <= 0 || share >= 1 || are_alike) return faded(from, to, share);
  return faded(even_ramp(from), even_ramp(to), share);
}

}  // namespace fieldscope
