#include "core/render/palette.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

// Oklab is a linear map of the cube roots of cone responses, so blending those roots is blending in Oklab.
using ConeRoots = std::array<float, 3>;

Rgba from_hex(u32 hex) { return {u8(hex >> 16), u8(hex >> 8), u8(hex), 255}; }

ConeRoots to_cone_roots(Rgba colour) {
  const Light c = to_light(colour);
  return {std::cbrt(0.41222147F * c.r + 0.53633254F * c.g + 0.05144599F * c.b),
          std::cbrt(0.21190350F * c.r + 0.68069955F * c.g + 0.10739696F * c.b),
          std::cbrt(0.08830246F * c.r + 0.28171884F * c.g + 0.62997870F * c.b)};
}

Light from_cone_roots(ConeRoots roots) {
  for (float& root : roots) root = root * root * root;
  const auto [l, m, s] = roots;
  return {std::clamp(4.07674166F * l - 3.30771159F * m + 0.23096993F * s, 0.0F, 1.0F),
          std::clamp(-1.26843800F * l + 2.60975740F * m - 0.34131940F * s, 0.0F, 1.0F),
          std::clamp(-0.00419609F * l - 0.70341861F * m + 1.70761470F * s, 0.0F, 1.0F)};
}

// A Catmull-Rom spline: straight blends would show a bright or dark line at each stop.
Light colour_at(const Palette& palette, float share) {
  const int count = static_cast<int>(palette.stops.size());
  const float place = share * float(palette.cyclic ? count : count - 1);
  const int index = static_cast<int>(place);
  const float t = place - float(index);
  const std::array weights{t * (-0.5F + t * (1 - 0.5F * t)), 1 + t * t * (-2.5F + 1.5F * t),
                           t * (0.5F + t * (2 - 1.5F * t)), t * t * (0.5F * t - 0.5F)};
  ConeRoots blend{};
  for (int k = 0; k < 4; ++k) {
    const int stop = palette.cyclic ? (index + k - 1 + count) % count : std::clamp(index + k - 1, 0, count - 1);
    const ConeRoots roots = to_cone_roots(from_hex(palette.stops[stop]));
    for (int cone = 0; cone < 3; ++cone) blend[cone] += weights[k] * roots[cone];
  }
  return from_cone_roots(blend);
}

// blend(from, to, share) gives the value between two stops' colours.
auto sample_stops(std::vector<GradientStop> stops, int count, const auto& blend) {
  for (GradientStop& stop : stops) stop.position = std::clamp(stop.position, 0.0, 1.0);
  std::ranges::stable_sort(stops, {}, &GradientStop::position);
  const GradientStop first = stops.front();
  stops.insert(stops.begin(), {stops.back().position - 1, stops.back().colour});
  stops.push_back({first.position + 1, first.colour});

  std::vector<decltype(blend(Rgba(), Rgba(), 0.0F))> values(count);
  for (int index = 0; index < count; ++index) {
    const double position = double(index) / count;
    const auto after = std::ranges::upper_bound(stops, position, {}, &GradientStop::position);
    const GradientStop& before = *std::prev(after);
    const auto share = float((position - before.position) / (after->position - before.position));
    values[index] = blend(before.colour, after->colour, share);
  }
  return values;
}

}  // namespace

std::span<const Palette> palettes() {
  static const std::array<Palette, 10> all{{
      {"dusk", true, {0x0a0f2b, 0x1b2f6b, 0x2f7fb5, 0xbfe6ec, 0xfff3d1, 0xf5a93c, 0xc2452d, 0x4d1440}},
      {"lagoon", true, {0x04151f, 0x0b4251, 0x14948c, 0x9be3c0, 0xfbf7e4, 0xe0b067, 0x7b5140, 0x231a2b}},
      {"orchid", true, {0x120724, 0x431a6e, 0xa33a97, 0xf58aa5, 0xfff0e0, 0x8fd3e8, 0x3a6cb8, 0x181d52}},
      {"harbour", true, {0x071330, 0x1d4278, 0x5b8fc7, 0xc5dcf0, 0xfdf9e6, 0xf0cb55, 0xa07c26, 0x3b3220}, true},
      {"spectrum", true, {0x4a3fb5, 0x2b8fd6, 0x35c2a0, 0xb9d94a, 0xfbc140, 0xf2703f, 0xd23a78, 0x8b35ad}},
      {"ember", false, {0x07061a, 0x3b1261, 0x8d2468, 0xd9493e, 0xf99a1c, 0xfbf3b0}, true, true},
      {"ocean", false, {0x0a1038, 0x1c4587, 0x1d85a0, 0x52bf9f, 0xc4e9a8, 0xfcfde6}, true},
      {"balance", false, {0x1c3f8f, 0x5b97cf, 0xc3dcec, 0xf7f5f0, 0xf5c6a8, 0xd9694c, 0x8f1830}, true},
      {"ink", false, {0x0b0c10, 0x55585f, 0xa6a8ac, 0xfafaf7}, true, true},
      {"grey", false, {0x000000, 0x333333, 0x666666, 0x999999, 0xcccccc, 0xffffff}, true},
  }};
  return all;
}

const Palette& find_palette(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  for (const Palette& palette : palettes()) {
    if (palette.name == wanted) return palette;
  }
  throw BadInput("there is no palette " + quoted_excerpt(name) + "; choose from " + listed(palettes(), &Palette::name));
}

std::vector<Light> sample_palette(const Palette& palette, int count) {
  const auto steps = float(palette.cyclic ? count : std::max(count - 1, 1));
  std::vector<Light> colours(count);
  for (int index = 0; index < count; ++index) colours[index] = colour_at(palette, float(index) / steps);
  return colours;
}

std::vector<Light> sample_palette_cycle(const Palette& palette, int count) {
  if (palette.cyclic) return sample_palette(palette, count);
  std::vector<Light> colours(count);
  for (int index = 0; index < count; ++index) {
    colours[index] = colour_at(palette, 1 - std::abs(1 - 2 * float(index) / float(count)));
  }
  return colours;
}

std::vector<Light> sample_colouring(const FractalColouring& colouring, int count) {
  if (colouring.gradient.empty()) return sample_palette_cycle(find_palette(colouring.palette), count);
  return sample_stops(colouring.gradient, count, [](Rgba from, Rgba to, float share) {
    ConeRoots blend = to_cone_roots(from);
    const ConeRoots end = to_cone_roots(to);
    for (int cone = 0; cone < 3; ++cone) blend[cone] = std::lerp(blend[cone], end[cone], share);
    return from_cone_roots(blend);
  });
}

std::vector<float> sample_opacities(const FractalColouring& colouring, int count) {
  if (colouring.gradient.empty()) return std::vector<float>(count, 1);
  return sample_stops(colouring.gradient, count, [](Rgba from, Rgba to, float share) {
    return std::lerp(float(from.a), float(to.a), share) / 255;
  });
}

Rgba oklab_mix(Rgba from, Rgba to, float share) {
  ConeRoots roots = to_cone_roots(from);
  const ConeRoots end = to_cone_roots(to);
  for (int cone = 0; cone < 3; ++cone) roots[cone] = std::lerp(roots[cone], end[cone], share);
  Rgba mixed = to_rgba(from_cone_roots(roots));
  mixed.a = u8(std::lround(std::lerp(float(from.a), float(to.a), share)));
  return mixed;
}

std::vector<GradientStop> gradient_of(const Palette& palette) {
  const int count = static_cast<int>(palette.cyclic ? palette.stops.size() : 2 * palette.stops.size() - 2);
  std::vector<GradientStop> stops;
  for (const Light colour : sample_palette_cycle(palette, count))
    stops.push_back({double(stops.size()) / count, to_rgba(colour)});
  return stops;
}

}  // namespace fieldscope
