// Finds the frequency of a repeating pattern in a profile of its spectrum.
#pragma once

#include "core/analysis/profile.h"

namespace fieldscope {

// A narrow peak that stands far above the magnitudes on both sides of it.
struct SpectralLine {
  int sample;
  double bins_from_zero;  // Between samples.
};

// The strongest line, or the one that it is a harmonic of. Nothing if there is none, or if the profile misses the zero
// frequency.
std::optional<SpectralLine> fundamental_line(const ProfileReport& spectrum);

}  // namespace fieldscope
