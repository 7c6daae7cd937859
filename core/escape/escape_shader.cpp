#include "core/escape/escape_shader.h"

#include <algorithm>
#include <cmath>

#include "core/render/palette.h"

namespace fieldscope {
namespace {

constexpr double easing_ms = 90;
// A picture with almost one count throughout should look flat, not spread the palette over rounding noise.
constexpr double least_spread = 0.75;

double knee_of(const CountRange& range) { return std::max(range.middle - range.low, least_spread); }
double spread_of(const CountRange& range) { return std::max(range.high - range.low, 4 * least_spread); }

// How far apart two fits are, in spreads.
double distance(const CountRange& a, const CountRange& b) {
  return std::max({std::abs(a.low - b.low), std::abs(a.middle - b.middle), std::abs(a.high - b.high)}) /
         std::min(spread_of(a), spread_of(b));
}

}  // namespace

void EscapeShader::set_colouring(const FractalColouring& colouring) {
  if (colouring.palette != colouring_.palette || palette_.size() == 0) {
    std::vector<Light> colours = sample_palette_cycle(find_palette(colouring.palette), Shading::palette_size);
    const std::vector<Light> roots = sample_palette_cycle(find_palette("spectrum"), Shading::root_colours);
    colours.insert(colours.end(), roots.begin(), roots.end());
    palette_.assign(colours);
  }
  colouring_ = colouring;
}

void EscapeShader::aim_at(const CountRange& range, bool ease) {
  if (!is_settling()) since_step_ = {};
  // After a leap to another place, easing would sweep the palette across the picture many times.
  constexpr double leap = 8;
  if (!ease || !has_range_ || distance(shown_, range) > leap) shown_ = range;
  target_ = range;
  has_range_ = true;
}

Shading EscapeShader::next_shading() {
  const double share = 1 - std::exp(-std::exchange(since_step_, {}).elapsed_ms() / easing_ms);
  shown_ = {std::lerp(shown_.low, target_.low, share), std::lerp(shown_.middle, target_.middle, share),
            std::lerp(shown_.high, target_.high, share)};
  if (distance(shown_, target_) < 0.002) shown_ = target_;

  // The high end of the range lands on the palette's far side, past its brightest colours.
  constexpr double turns_over_range = 0.82;
  const double knee = knee_of(shown_);
  return {.palette = palette_.data(),
          .low_count = static_cast<u32>(shown_.low),
          .low_fraction = float(shown_.low - std::floor(shown_.low)),
          .inverse_knee = float(1 / knee),
          .inverse_range = float(1 / std::log2(1 + std::max(spread_of(shown_) / knee, 7.0))),
          .turns = float(turns_over_range * colouring_.density),
          .offset = float(colouring_.offset - std::floor(colouring_.offset))};
}

}  // namespace fieldscope
