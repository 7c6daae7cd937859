// The values under a line, smoothed, with their peaks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/render/buffer.h"
#include "core/render/pixel/value_grid.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct ProfileReport {
  Size grid;                             // Of what was sampled: an image, a picture or a spectrum.
  int transforms = 0;                    // That the values have been through.
  PixelPoint start, step;                // In the grid's columns and rows. Steps are about one long.
  std::vector<double> values, smoothed;  // NaN where undefined.
  Taper taper = Taper::none;             // Before the transforms.

  std::vector<int> peaks;         // Indices of samples, in order.
  std::optional<int> highest;     // The first, of equals.
  std::optional<double> spacing;  // Between neighbouring peaks, in the grid's pixels.
  bool is_periodic = false;       // The spacing is that of a pattern, and not of a spectrum's noise.

  PixelPoint place(double index) const { return start + index * step; }
  // For a first spectrum: the period, in pixels, of the pattern whose peaks have that spacing.
  std::optional<double> period() const;
};

// Fills in everything from `smoothed` on.
void find_peaks(ProfileReport& report, double smoothing);

// `grid` holds the magnitudes if `spectrum` has any transforms. Waits for the queued work.
ProfileReport measure_profile(Backend& backend, Buffer<double>& scratch, const ValueGrid& grid, const Profile& profile,
                              const Spectrum& spectrum);

// A heading, and a line for each sample.
std::string profile_csv(const ProfileReport& report);

}  // namespace fieldscope
