// The options for images, spectra and profiles.
#pragma once

#include <optional>

#include "app/cli/command.h"
#include "core/io/formats.h"
#include "core/picture/renderer.h"

namespace fieldscope {

class ImageOptions {
 public:
  // They read into this object, which must outlive them.
  OptionGroup group();

  bool names_an_image() const { return file_.has_value(); }
  // Unless --spectrum-fit is given.
  void let_new_spectrum_fill() { new_spectrum_fills_ = true; }
  // Reads the image, and gives it a layer unless a field or a fractal would cover that. Throws BadInput.
  void apply(Scene& scene) const;

 private:
  void apply_image(Scene& scene) const;

  std::optional<std::string> file_;
  std::optional<Interpolation> interpolation_;
  std::optional<int> transforms_;
  std::optional<Taper> taper_;
  std::optional<bool> alone_, fills_, intensity_;
  bool new_spectrum_fills_ = false;
  std::optional<double> zoom_, decades_, smoothing_;
  std::optional<ProfileLine> line_;
};

// Throws BadInput if there is no profile, as when no layer is shown.
void write_profile(const OutputFile& file, const RenderStatus& status);

void add_profile_stats(Stats& stats, const RenderStatus& status);

}  // namespace fieldscope
