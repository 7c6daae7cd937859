#include "core/escape/escape_shader.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/escape/colour_fit.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

static_assert(std::tuple_size_v<decltype(ColourFit::counts)> == Shading::rank_count);

constexpr double easing_ms = 90;
constexpr double least_tone_range = 0.1;

// How far apart two fits are, in spreads.
double distance(const ColourFit& a, const ColourFit& b) {
  double farthest = std::max(std::abs(a.texture_low - b.texture_low), std::abs(a.texture_high - b.texture_high));
  constexpr double octaves_a_spread = 16;
  farthest =
      std::max({farthest, std::abs(a.crowding - b.crowding), std::abs(a.log2_slope - b.log2_slope) / octaves_a_spread});
  for (size_t rank = 0; rank < a.counts.size(); ++rank) {
    farthest = std::max(farthest, std::abs(a.counts[rank] - b.counts[rank]) / std::min(spread_of(a), spread_of(b)));
  }
  return farthest;
}

void move_toward(ColourFit& fit, const ColourFit& target, double share) {
  for (size_t rank = 0; rank < fit.counts.size(); ++rank)
    fit.counts[rank] = std::lerp(fit.counts[rank], target.counts[rank], share);
  fit.texture_low = std::lerp(fit.texture_low, target.texture_low, share);
  fit.texture_high = std::lerp(fit.texture_high, target.texture_high, share);
  fit.log2_slope = std::lerp(fit.log2_slope, target.log2_slope, share);
  fit.crowding = std::lerp(fit.crowding, target.crowding, share);
  if (distance(fit, target) < 0.002) fit = target;
}

// Basins darken with the count, so they take only the bright colours, each once.
std::vector<Light> basin_colours(const FractalColouring& colouring) {
  constexpr int looked_at = 256, kept = 8;
  constexpr float least_share = 0.1F;
  const bool is_ramp = colouring.gradient.empty() && !find_palette(colouring.palette).cyclic;
  std::vector<Light> colours =
      is_ramp ? sample_palette(find_palette(colouring.palette), looked_at) : sample_colouring(colouring, looked_at);
  const auto brightness = [](Light colour) { return 0.3F * colour.r + 0.5F * colour.g + 0.2F * colour.b; };
  const float least = least_share * brightness(std::ranges::max(colours, {}, brightness));
  std::erase_if(colours, [&](Light colour) { return brightness(colour) < least; });
  if (std::ssize(colours) == looked_at && !is_ramp) return sample_colouring(colouring, Shading::wheel_size);
  FractalColouring wheel;
  for (size_t stop = 0; stop < kept; ++stop)
    wheel.gradient.push_back({double(stop) / kept, to_rgba(colours[stop * (colours.size() - 1) / (kept - 1)])});
  return sample_colouring(wheel, Shading::wheel_size);
}

std::vector<IndexRange> index_ranges(const Indexing& indexing) {
  std::vector<IndexRange> ranges;
  IndexRange next{0, u32(indexing.first_index), 0};
  for (const int end : indexing.ranges) {
    if (end < 0) {
      next.stripe_width = -end;
      continue;
    }
    ranges.push_back(next);
    next = {std::max(next.first, u32(end) + 1), next.index + (next.stripe_width > 0 ? 2 : 1), 0};
  }
  return ranges;
}

}  // namespace

void EscapeShader::set_colouring(const FractalColouring& colouring, Picture picture) {
  if (colouring.palette != colouring_.palette || colouring.gradient != colouring_.gradient ||
      colouring.rainbow_basins != colouring_.rainbow_basins || palette_.size() == 0) {
    std::vector<Light> colours = sample_colouring(colouring, Shading::palette_size);
    const std::vector<Light> wheel = sample_palette_cycle(find_palette("spectrum"), Shading::wheel_size);
    colours.insert(colours.end(), wheel.begin(), wheel.end());
    const std::vector<Light> basins = colouring.rainbow_basins ? wheel : basin_colours(colouring);
    colours.insert(colours.end(), basins.begin(), basins.end());
    std::vector<float> opacities = sample_opacities(colouring, Shading::palette_size);
    opacities.resize(colours.size(), 1);
    std::vector<Tint> tints(colours.size());
    std::ranges::transform(colours, opacities, tints.begin(),
                           [](Light colour, float opacity) { return Tint{colour, 1} * opacity; });
    palette_.assign(tints);
  }
  if (colouring.indexing != colouring_.indexing) ranges_.assign(index_ranges(colouring.indexing));
  colouring_ = colouring;
  picture_ = picture;
}

void EscapeShader::aim_at(const ColourFit& fit, bool ease) {
  if (!is_settling()) since_step_ = {};
  // After a leap to another place, easing would sweep the palette across the picture many times.
  constexpr double leap = 8;
  if (!ease || !target_ || distance(shown_, fit) > leap) shown_ = fit;
  target_ = fit;
}

Shading EscapeShader::next_shading() {
  if (target_) move_toward(shown_, *target_, 1 - std::exp(-std::exchange(since_step_, {}).elapsed_ms() / easing_ms));
  const ColourFit& fit = colouring_.fit ? *colouring_.fit : shown_;

  // The high end of the range lands on the palette's far side, past its brightest colours.
  constexpr double turns_over_range = 0.82;
  const double low = std::clamp(fit.counts[0], 0.0, double(FractalLayer::max_iterations));
  const double light = colouring_.light_degrees * half_turn / 180;
  // The landscape slopes by the same angle everywhere, and is as bright as it faces the light.
  const double tilt = std::atan(colouring_.relief_height), elevation = colouring_.light_elevation * half_turn / 180;
  const u32 cycle_length = colouring_.shade == Shade::smooth ? u32(colouring_.cycle_length.value_or(0)) : 0;
  Shading shading{.palette = palette_.data(),
                  .shade = colouring_.shade,
                  .low_count = static_cast<u64>(low),
                  .low_fraction = float(low - std::floor(low)),
                  .inverse_knee = float(1 / knee_of(fit)),
                  .inverse_range = float(1 / std::log2(1 + spread_of(fit) / knee_of(fit))),
                  .cycle_length = cycle_length,
                  .low_tone = float(fit.texture_low),
                  .inverse_tone_range = float(1 / std::max(fit.texture_high - fit.texture_low, least_tone_range)),
                  .turns = cycle_length > 0 ? 1 : float(turns_over_range * colouring_.density),
                  .offset = float(colouring_.offset - std::floor(colouring_.offset)),
                  .level_turns = cycle_length > 0 ? 1 : float(turns_over_range),
                  .density = cycle_length > 0 ? 1 : float(colouring_.density),
                  .is_translucent = colouring_.is_translucent(),
                  .inside_opacity = float(colouring_.inside_opacity),
                  .periods = colouring_.interior_by_period,
                  .light_x = colouring_.relief ? float(std::cos(light)) : 0,
                  .light_y = colouring_.relief ? float(std::sin(light)) : 0,
                  .relief_gain = float(2 * std::sin(tilt) * std::cos(elevation)),
                  .relief_bias = float(2 * std::cos(tilt) * std::sin(elevation)) - 1,
                  .gloss = float(colouring_.gloss),
                  .index_rules = colouring_.indexing.rules,
                  .is_tallied = needs_tally(colouring_.indexing.rules),
                  .ranges = ranges_.data(),
                  .range_count = static_cast<int>(ranges_.size())};
  set_ranks(shading, fit, low);
  set_slope_effects(shading, fit);
  return shading;
}

void EscapeShader::set_ranks(Shading& shading, const ColourFit& fit, double low) const {
  shading.has_places =
      fit.places.size() == fit.counts.size() && colouring_.shade != Shade::histogram && !picture_.needs_ranks;
  if (shading.has_places) std::ranges::transform(fit.places, shading.places, [](double place) { return float(place); });
  for (int rank = 1; rank < Shading::rank_count; ++rank) {
    const double value = shading.has_places ? logarithmic_place(fit, rank) : fit.counts[rank] - low;
    const float least_gap = shading.has_places ? 1e-4F : 0.01F;
    shading.ranks[rank] = std::max(float(value), shading.ranks[rank - 1] * 1.0001F + least_gap);
  }
}

void EscapeShader::set_slope_effects(Shading& shading, const ColourFit& fit) const {
  constexpr double detail_turns = 0.2, lift_turns = 0.09, filament_pixels = 2, contour_pixels = 1.2;
  constexpr double contours_in_height = 24;  // At most, where the slope is the usual one.
  const double usual_slope = std::exp2(fit.log2_slope) / picture_.height;
  const double crowding = colouring_.adaptive ? fit.crowding : 0;
  const bool keeps_areas = colouring_.shade == Shade::histogram;
  const double strength = keeps_areas ? 0 : crowding * colouring_.detail * (picture_.has_fine_texture ? 0.5 : 1);
  shading.log2_usual_slope = float(std::log2(usual_slope));
  // Filaments show the same slope as darkness, which a brighter colour would cancel.
  shading.detail = colouring_.filaments ? 0 : float(strength * detail_turns);
  shading.lift = float(std::min(strength, 1.0) * lift_turns);
  shading.texture_fade = watches_orbit(colouring_.shade) && !picture_.has_fine_texture ? float(crowding) : 0;
  if (colouring_.filaments) {
    const double at_fixed_width = 1 / (ln2 * filament_pixels * picture_.display_scale);
    shading.filament_slope = float(std::max(at_fixed_width, colouring_.adaptive ? usual_slope : 0));
  }
  if (colouring_.equipotentials) {
    shading.contour_spacing =
        1U << int(std::clamp(std::ceil(fit.log2_slope - std::log2(contours_in_height)), 0.0, 30.0));
    shading.contour_width = float(contour_pixels * picture_.display_scale);
  }
}

}  // namespace fieldscope
