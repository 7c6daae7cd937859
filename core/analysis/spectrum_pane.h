// Draws a spectrum in its part of the picture, with frequency axes and a colour bar.
#pragma once

#include <optional>

#include "core/analysis/analysis_status.h"
#include "core/analysis/kernels.h"
#include "core/overlay/font.h"
#include "core/overlay/stamp_sheet.h"
#include "core/render/theme.h"
#include "core/scene/scene.h"

namespace fieldscope {

// Everything that the pane's layout and labels depend on.
struct SpectrumLayout {
  Size picture, bins;
  int left = 0;  // Where the pane starts.
  int transforms = 1;
  double zoom = 1, decades = 1;
  bool is_of_image = false, intensity = false, fills = false;
  double log10_sample_width = 0, log10_sample_height = 0;  // In the plane's units, or 0 for an image's own pixels.
  std::string palette;
  ThemeColours theme{};
  float display_scale = 1;

  bool operator==(const SpectrumLayout&) const = default;
};

// Takes the spectrum's columns and rows to places in the picture.
PixelMap bins_to_picture(const SpectrumLayout& layout);

// The pixels of the picture that show bins.
Box area_of(const SpectrumLayout& layout);

// All but its peak.
SpectrumScale scale_of(const SpectrumLayout& layout);

// The columns and rows that colour a pixel of the picture, if it shows the spectrum.
std::optional<Box> bins_at(const SpectrumLayout& layout, PixelPoint place);

class SpectrumPane {
 public:
  explicit SpectrumPane(Backend& backend) : backend_(&backend), palette_(backend), sheet_(backend) {}

  // Paints all of `canvas`, copying `layers` to the left of the pane. With no magnitudes the pane is left blank.
  void paint(Canvas canvas, Canvas layers, const SpectrumLayout& layout, const ValueGrid* magnitudes, double peak);

 private:
  void lay_out(const SpectrumLayout& layout);
  void add(int x, int y, const Sprite& sprite);

  Backend* backend_;
  std::optional<SpectrumLayout> layout_;
  std::optional<Font> font_;
  Buffer<Light> palette_;
  StampSheet sheet_;
};

}  // namespace fieldscope
