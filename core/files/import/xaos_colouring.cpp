#include "core/files/import/xaos_colouring.h"

#include <algorithm>
#include <format>

#include "core/files/import/common.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

// XaoS's palettes change much within a few counts, and its pictures of few iterations rely on that.
std::vector<GradientStop> quickly_repeating(const Palette& palette) {
  constexpr size_t counts_a_stop = 4;
  std::vector<Rgba> colours;
  for (size_t stop = 0; stop < IndexRules::colours / counts_a_stop; ++stop) {
    const u32 bits = palette.stops[stop % palette.stops.size()];
    colours.push_back({u8(bits >> 16), u8(bits >> 8), u8(bits), 255});
  }
  return evenly_spaced(colours);
}

}  // namespace

FractalColouring colouring_of(const XaosColouring& colouring, u32 iterations, Warnings& warnings) {
  constexpr u32 by_size = 1, by_angle = 2, highest_count = 1'000'000'000;
  constexpr int counts_in_half_a_turn = 39;
  FractalColouring result{.gradient = colouring.gradient};
  if (colouring.inside_mode == 0) return result;
  if (result.gradient.empty()) result.gradient = quickly_repeating(find_palette(result.palette));
  result.shade = Shade::indexed;
  result.indexing.rules = {.inside = colouring.inside_mode == by_size ? InsideRule::last_size : InsideRule::angle,
                           .top_count = int(std::min(iterations, highest_count - 1) + 1),
                           .angle_steps = counts_in_half_a_turn};
  if (colouring.inside_mode > by_angle) {
    warnings.push_back(std::format("incoloring {} is not carried over, so the last point's angle colours the inside",
                                   colouring.inside_mode));
  }
  return result;
}

}  // namespace fieldscope
