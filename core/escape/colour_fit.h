// The logarithmic scale on which a picture's counts are laid along the palette.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/scene/colouring.h"

namespace fieldscope {

// The rise above the lowest count up to which the scale is about linear. A picture with almost one value throughout
// should look flat, not spread the palette over rounding noise.
inline double knee_of(const ColourFit& fit) {
  constexpr double least_knee = 0.75;
  return std::max(fit.counts[fit.counts.size() / 2] - fit.counts[0], least_knee);
}

// The rise that takes the whole of the palette's range.
inline double spread_of(const ColourFit& fit) { return std::max(fit.counts.back() - fit.counts[0], 7 * knee_of(fit)); }

// The share of that range at which the scale puts the count of a rank.
inline double logarithmic_place(const ColourFit& fit, size_t rank) {
  const double rise = std::max(fit.counts[rank] - fit.counts[0], 0.0);
  return std::log1p(rise / knee_of(fit)) / std::log1p(spread_of(fit) / knee_of(fit));
}

}  // namespace fieldscope
