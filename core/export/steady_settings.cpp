#include "core/export/steady_settings.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "core/escape/colour_fit.h"
#include "core/math/big_float.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

constexpr double stations_a_second = 4, stations_an_octave = 2;
// In stations. Where a picture's values lie must be followed closely, or they would leave the palette behind; how far
// they spread is noisier, and is averaged over more.
constexpr double near_radius = 1.5, least_wide_radius = 3;
constexpr double wide_radius_seconds = 1;
constexpr double own_radius = 0.5, most_stations_a_frame = 0.25;

double octaves_travelled(const Storyboard& storyboard) {
  const int steps = 16 * static_cast<int>(storyboard.key_count());
  const auto level = [&](int step) { return log2_of(storyboard.scene_at(double(step) / steps).view.span); };
  double octaves = 0;
  for (int step = 0; step < steps; ++step) octaves += std::abs(level(step + 1) - level(step));
  return octaves;
}

// The weighted mean of `value`, over the stations that found a `member`.
template <class Stations, class Found, class Value>
double mean(const Stations& stations, std::optional<Found> LayerStatus::* member, const Value& value) {
  double sum = 0, total = 0;
  for (const auto& [status, weight] : stations) {
    if (!(status->*member)) continue;
    sum += value(*(status->*member)) * weight;
    total += weight;
  }
  return sum / total;
}

template <class Stations, class Found>
bool any_found(const Stations& stations, std::optional<Found> LayerStatus::* member) {
  return std::ranges::any_of(stations, [&](const auto& station) { return (station.first->*member).has_value(); });
}

// A smoothed median. In a window of order an attractor's white is far from its neighbours', and would drag a mean.
template <class Stations>
double steady_white(const Stations& stations, size_t channel) {
  constexpr auto white = &LayerStatus::white;
  constexpr double ordinary_scatter = 0.25;
  constexpr int refinements = 8;
  const auto level_of = [channel](const CloudWhite& found) { return std::log(found[channel]); };
  double level = mean(stations, white, level_of);
  const auto trust = [&](const CloudWhite& found) { return 1 / std::hypot(ordinary_scatter, level_of(found) - level); };
  const auto trusted_level = [&](const CloudWhite& found) { return trust(found) * level_of(found); };
  for (int round = 0; round < refinements; ++round)
    level = mean(stations, white, trusted_level) / mean(stations, white, trust);
  return std::exp(level);
}

template <class Stations>
LayerStatus averaged(const Stations& near, const Stations& wide) {
  LayerStatus steady;
  if (constexpr auto limit = &LayerStatus::iterations; any_found(near, limit) && any_found(wide, limit)) {
    const auto itself = [](u64 value) { return double(value); };
    steady.iterations = std::llround(std::max(mean(near, limit, itself), mean(wide, limit, itself)));
  }
  if (constexpr auto fit = &LayerStatus::fit; any_found(near, fit) && any_found(wide, fit)) {
    ColourFit& result = steady.fit.emplace();
    const double low = mean(near, fit, [](const ColourFit& found) { return found.counts[0]; });
    for (size_t rank = 0; rank < result.counts.size(); ++rank) {
      const auto rise = [rank](const ColourFit& found) { return std::log1p(found.counts[rank] - found.counts[0]); };
      result.counts[rank] = low + std::expm1(mean(wide, fit, rise));
    }
    result.texture_low = mean(wide, fit, [](const ColourFit& found) { return found.texture_low; });
    result.texture_high = mean(wide, fit, [](const ColourFit& found) { return found.texture_high; });
    result.log2_slope = mean(near, fit, [](const ColourFit& found) { return found.log2_slope; });
    result.crowding = mean(wide, fit, [](const ColourFit& found) { return found.crowding; });
  }
  if (constexpr auto range = &LayerStatus::range; any_found(near, range) && any_found(wide, range)) {
    using Range = FieldLayer::Range;
    const double middle = mean(near, range, [](Range found) { return found.low / 2 + found.high / 2; });
    const double half =
        std::exp(mean(wide, range, [](Range found) { return std::log(found.high / 2 - found.low / 2); }));
    if (middle - half < middle + half && std::isfinite(2 * half)) steady.range = {middle - half, middle + half};
  }
  if (constexpr auto white = &LayerStatus::white; any_found(wide, white)) {
    CloudWhite& result = steady.white.emplace();
    for (size_t channel = 0; channel < result.size(); ++channel) result[channel] = steady_white(wide, channel);
  }
  return steady;
}

}  // namespace

void aim_at_deepest(Renderer& renderer, const Storyboard& storyboard, Size size) {
  if (storyboard.dive()) renderer.show(storyboard.video().scenes[0], size, storyboard.video().options);
}

SteadySettings::SteadySettings(Backend& backend, const Storyboard& storyboard, const Progress& progress)
    : storyboard_(storyboard), progress_(progress), renderer_(backend) {
  const Video& video = storyboard.video();
  const double wanted = std::max(stations_a_second * video.frame_count() / video.fps,
                                 (video.holds_brightness ? stations_an_octave : 1) * octaves_travelled(storyboard));
  last_station_ = static_cast<int>(std::min<double>(std::ceil(wanted), video.frame_count() - 1));
}

AutomaticSettings SteadySettings::survey_at(double place) {
  const Video& video = storyboard_.video();
  aim_at_deepest(renderer_, storyboard_, survey_size_for(video.window.value_or(video.size)));
  AutomaticSettings found =
      survey(renderer_, storyboard_.scene_at(place), video.size, video.options, progress_, video.window);
  for (size_t layer = 0; layer < found.size(); ++layer) {
    // Each frame's figures differ. That points were left undecided matters more than that a limit rose.
    const auto is_grave = [](const std::string& warning) { return warning.find("still undecided") != warning.npos; };
    const std::string& warning = found[layer].warning;
    if (found[layer].iterations && !warning.empty() && !is_grave(warnings_[layer])) warnings_[layer] = warning;
  }
  return found;
}

ExportWarnings SteadySettings::warnings() const {
  ExportWarnings all;
  for (const auto& [layer, warning] : warnings_) all.insert(warning);
  return all;
}

const AutomaticSettings& SteadySettings::station(int number) {
  if (!stations_.contains(number)) stations_.emplace(number, survey_at(double(number) / last_station_));
  return stations_.at(number);
}

// A raised cosine over the line that joins the stations. It narrows toward the ends, which keep their own settings.
SteadySettings::Weighted SteadySettings::around(double place, double radius, size_t layer) {
  const int taps = std::max(16, static_cast<int>(radius));  // On each side, and one for each station.
  const double middle = place * last_station_;
  radius = std::min({radius, middle, last_station_ - middle});
  std::map<int, double> weights;
  for (int tap = 1 - taps; tap < taps; ++tap) {
    const double at = middle + radius * tap / taps, weight = 1 + std::cos(std::numbers::pi * tap / taps);
    const int before = static_cast<int>(at);
    weights[before] += weight * (before + 1 - at);
    if (at > before) weights[before + 1] += weight * (at - before);
  }
  Weighted found;
  for (const auto& [number, weight] : weights) {
    if (const AutomaticSettings& layers = station(number); layer < layers.size())
      found.emplace_back(&layers[layer], weight);
  }
  return found;
}

double SteadySettings::wide_radius() const {
  const Video& video = storyboard_.video();
  return std::max(least_wide_radius, wide_radius_seconds * video.fps * last_station_ / video.frame_count());
}

AutomaticSettings SteadySettings::at(double place) {
  const Video& video = storyboard_.video();
  AutomaticSettings steady(std::ranges::max(video.scenes | std::views::transform(next_layer_id)));
  for (size_t layer = 0; layer < steady.size(); ++layer) {
    const Weighted wide = around(place, wide_radius(), layer);
    steady[layer] = averaged(around(place, near_radius, layer), wide);
  }
  return steady;
}

AutomaticSettings SteadySettings::of_frame(int number) {
  const Video& video = storyboard_.video();
  const double place = storyboard_.place_of(number);
  AutomaticSettings steady = at(place);
  if (!video.holds_brightness) return steady;
  // Where frames are far apart, the stations round one say little about its counts.
  const double before = storyboard_.place_of(std::max(number - 1, 0)),
               after = storyboard_.place_of(std::min(number + 1, video.frame_count() - 1));
  const double stations_a_frame = last_station_ * std::abs(after - before) / 2;
  const AutomaticSettings own = stations_a_frame > most_stations_a_frame ? survey_at(place) : AutomaticSettings();
  constexpr auto fit = &LayerStatus::fit;
  for (size_t layer = 0; layer < steady.size(); ++layer) {
    const Weighted near = layer < own.size() ? Weighted{{&own[layer], 1}} : around(place, own_radius, layer);
    const Weighted wide = around(place, wide_radius(), layer);
    if (!steady[layer].fit || !any_found(near, fit)) continue;
    ColourFit& result = *steady[layer].fit;
    result.log2_slope = mean(near, fit, [](const ColourFit& found) { return found.log2_slope; });
    for (size_t rank = 0; rank < result.counts.size(); ++rank) {
      result.counts[rank] = mean(near, fit, [rank](const ColourFit& found) { return found.counts[rank]; });
      result.places.push_back(
          mean(wide, fit, [rank](const ColourFit& found) { return logarithmic_place(found, rank); }));
    }
  }
  return steady;
}

}  // namespace fieldscope
