#include "core/cloud/tone.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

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
  if (kind == CloudKind::escaping) return {0.99, 1.25, 1.35};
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

// Of each block of cells that is lit, the mean without its highest and lowest. Grain and specks then count for little.
std::vector<float> lit_blocks(std::span<const float> cells, Size grid) {
  constexpr int side = 3, area = side * side, trimmed = 2;
  std::vector<float> lit;
  for (int top = 0; top + side <= grid.height; top += side) {
    for (int left = 0; left + side <= grid.width; left += side) {
      std::array<float, area> block{};
      for (int at = 0; at < area; ++at) block.at(at) = cells[size_t(top + at / side) * grid.width + left + at % side];
      std::ranges::sort(block);
      const float sum = std::accumulate(block.begin() + trimmed, block.end() - trimmed, 0.0F);
      if (sum > 0) lit.push_back(sum / (area - 2 * trimmed));
    }
  }
  return lit;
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
    curve[index] = tone_between(tones[below], tones[below + 1], float(place - below));
  }
  return curve;
}

std::optional<double> white_among(std::span<const float> cells, Size grid, CloudKind kind) {
  std::vector<float> lit = kind == CloudKind::escaping ? lit_blocks(cells, grid) : std::vector<float>();
  if (lit.empty()) std::ranges::copy_if(cells, std::back_inserter(lit), [](float cell) { return cell > 0; });
  if (lit.empty()) return std::nullopt;
  const auto chosen = lit.begin() + std::ptrdiff_t(tone_rule_for(kind).white_rank * double(lit.size()));
  std::ranges::nth_element(lit, chosen);
  return *chosen;
}

}  // namespace fieldscope
