#include "core/cloud/tone.h"

#include <algorithm>
#include <cmath>

#include "core/cloud/pixel/paint.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

struct ToneRule {
  double white_rank;  // Among the cells that have any visits.
  double power;       // Of the density.
  double gain;
};

// Escaping orbits make a haze that is best left dark. Settled ones crowd into folds, and their thin parts need lifting.
ToneRule tone_rule_for(CloudKind kind) {
  if (kind == CloudKind::escaping) return {0.99, 1.25, 1.5};
  return kind == CloudKind::attractor ? ToneRule{0.9, 0.7, 0.9} : ToneRule{0.75, 0.8, 0.8};
}

}  // namespace

std::vector<Light> cloud_colours(const CloudLayer& cloud, int count) {
  std::vector<Light> colours = sample_palette(find_palette(cloud.has_three_limits() ? "grey" : cloud.palette), count);
  if (!cloud.gradient.empty() && !cloud.has_three_limits()) {
    // A gradient is a cycle. Here it runs only from its first stop to its last.
    constexpr int samples = 4096;
    const std::vector<Light> cycle = sample_colouring({.gradient = cloud.gradient}, samples);
    const auto [first, last] = std::ranges::minmax(cloud.gradient, {}, &GradientStop::position);
    for (int index = 0; index < count; ++index) {
      const double position = std::lerp(first.position, last.position, double(index) / (count - 1));
      colours[index] = cycle[std::clamp(static_cast<int>(position * samples), 0, samples - 1)];
    }
    colours.front() = to_light(first.colour);
  }
  if (cloud.inverted) std::ranges::reverse(colours);
  return colours;
}

std::vector<Light> tone_curve(const CloudLayer& cloud) {
  constexpr int steps = 1024;
  const std::vector<Light> colours = cloud_colours(cloud, steps + 1);
  const ToneRule rule = tone_rule_for(cloud.cloud);
  std::vector<Light> curve(PaintCloud::curve_size, colours.front());
  for (int index = 1; index < PaintCloud::curve_size; ++index) {
    const double octave = std::lerp(double{PaintCloud::lowest_octave}, double{PaintCloud::highest_octave},
                                    index / (PaintCloud::curve_size - 1.0));
    // As on film, more light always gives a little more.
    const double exposed = rule.gain * std::exp2((octave + cloud.exposure) * rule.power * cloud.contrast);
    const double place = std::min(-std::expm1(-exposed) * steps, steps - 1e-6);
    const auto below = static_cast<int>(place);
    curve[index] = mix(colours[below], colours[below + 1], float(place - below));
  }
  return curve;
}

std::optional<double> white_among(std::span<const float> cells, CloudKind kind) {
  std::vector<float> lit;
  std::ranges::copy_if(cells, std::back_inserter(lit), [](float cell) { return cell > 0; });
  if (lit.empty()) return std::nullopt;
  const auto chosen = lit.begin() + std::ptrdiff_t(tone_rule_for(kind).white_rank * double(lit.size()));
  std::ranges::nth_element(lit, chosen);
  return *chosen;
}

}  // namespace fieldscope
