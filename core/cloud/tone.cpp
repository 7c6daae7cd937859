#include "core/cloud/tone.h"

#include <algorithm>
#include <cmath>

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

std::vector<CloudTone> cloud_tones(const CloudLayer& cloud, int count) {
  std::vector<CloudTone> tones;
  if (cloud.gradient.empty() || cloud.has_three_limits()) {
    for (const Light colour : sample_palette(find_palette(cloud.has_three_limits() ? "grey" : cloud.palette), count))
      tones.push_back({colour, 1});
  } else {
    // A gradient is a cycle. Here it runs only from its first stop to its last.
    constexpr int samples = 4096;
    const FractalColouring colouring{.gradient = cloud.gradient};
    const std::vector<Light> colours = sample_colouring(colouring, samples);
    const std::vector<float> opacities = sample_opacities(colouring, samples);
    const auto [first, last] = std::ranges::minmax(cloud.gradient, {}, &GradientStop::position);
    tones.push_back({to_light(first.colour), float(first.colour.a) / 255});
    for (int index = 1; index < count - 1; ++index) {
      const double position = std::lerp(first.position, last.position, double(index) / (count - 1));
      const int sample = std::clamp(static_cast<int>(position * samples), 0, samples - 1);
      tones.push_back({colours[sample], opacities[sample]});
    }
    tones.push_back({to_light(last.colour), float(last.colour.a) / 255});
  }
  if (cloud.inverted) std::ranges::reverse(tones);
  return tones;
}

}  // namespace

std::vector<Light> cloud_colours(const CloudLayer& cloud, int count) {
  std::vector<Light> colours(count);
  std::ranges::transform(cloud_tones(cloud, count), colours.begin(), &CloudTone::colour);
  return colours;
}

std::vector<CloudTone> tone_curve(const CloudLayer& cloud) {
  constexpr int steps = 1024;
  const std::vector<CloudTone> tones = cloud_tones(cloud, steps + 1);
  const ToneRule rule = tone_rule_for(cloud.cloud);
  std::vector<CloudTone> curve(PaintCloud::curve_size, tones.front());
  for (int index = 1; index < PaintCloud::curve_size; ++index) {
    const double octave = std::lerp(double{PaintCloud::lowest_octave}, double{PaintCloud::highest_octave},
                                    index / (PaintCloud::curve_size - 1.0));
    // As on film, more light always gives a little more.
    const double exposed = rule.gain * std::exp2((octave + cloud.exposure) * rule.power * cloud.contrast);
    const double place = std::min(-std::expm1(-exposed) * steps, steps - 1e-6);
    const auto below = static_cast<int>(place);
    curve[index] = between(tones[below], tones[below + 1], float(place - below));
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
