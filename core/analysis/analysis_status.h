// What the spectrum and the profile have found, for panels and commands.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/scene/view.h"

namespace fieldscope {

struct ProfileReport;

// What a spectrum's axes and colours measure. Its profile and its readout measure the same.
struct SpectrumScale {
  glm::dvec2 log10_bin{};   // A bin's width and height in `unit`, which may be beyond the range of doubles.
  std::string unit;         // Such as "cycles per pixel".
  std::string length_unit;  // Of the layer: "pixels" or "units".
  std::string quantity;     // "magnitude" or "intensity".
  double peak = 0;          // Of that quantity.
};

struct SpectrumReading {
  glm::ivec2 bin;  // From the zero frequency, to the right and upward.
  double over_peak;
};

struct AnalysisStatus {
  Size bins;           // Of the spectrum, if one is shown.
  double decades = 0;  // That its colours span.
  std::shared_ptr<const ProfileReport> profile;
  PixelMap to_picture;  // From the profile's columns and rows.
  Box area{};           // Of the picture, that shows the spectrum.
  std::optional<SpectrumScale> scale;
  std::optional<SpectrumReading> probed;
};

}  // namespace fieldscope
