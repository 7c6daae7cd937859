// Keeps a scene's spectrum and profile in step with its top layer.
#pragma once

#include "core/analysis/analysis_status.h"
#include "core/analysis/profile.h"
#include "core/analysis/spectrum_pane.h"
#include "core/analysis/spectrum_transform.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

// Throws BadInput if a setting is past its limits.
void validate_analysis(const Scene& scene, Size picture);

class Analysis {
 public:
  explicit Analysis(Backend& backend);

  void show(const Scene& scene, Size picture, const RenderOptions& options);
  void note_new_values() { has_spectrum_of_values_ = has_profile_of_values_ = false; }
  // Computes whatever is out of date, and waits for it. `top` is null if no layer is shown.
  void update(LayerRenderer* top);

  bool has_pane() const { return spectrum_.transforms > 0; }
  // Where to paint the layers before calling paint. It has no columns if the spectrum stands alone.
  Canvas layer_canvas() const { return {layers_.data(), layout_.left, layout_.picture.height}; }
  // `layers` has been painted, and has that canvas's size.
  void paint(Canvas canvas, Canvas layers);

  // Reads the spectrum at a place in the picture, for the status. Waits for the queued work.
  void probe(std::optional<PixelPoint> place);

  std::vector<double> magnitudes() const { return transform_.read(); }
  AnalysisStatus status() const;
  // For the top layer's status, or empty.
  const std::string& warning() const { return warning_; }

 private:
  void update_spectrum(const ValueGrid& values);
  SpectrumLayout layout() const;

  Backend* backend_;
  Spectrum spectrum_;
  Profile profile_;
  SpectrumRecipe recipe_;
  SpectrumLayout layout_;
  PixelMap values_to_picture_;
  bool is_interactive_ = false;

  const LayerRenderer* source_ = nullptr;
  bool has_spectrum_of_values_ = false, has_profile_of_values_ = false;
  SpectrumTransform transform_;
  std::optional<SpectrumSummary> summary_;  // Set while the transform holds magnitudes.
  std::shared_ptr<const ProfileReport> report_;
  std::optional<SpectrumReading> probed_;
  std::string warning_;

  SpectrumPane pane_;
  Buffer<Rgba> layers_;
  Buffer<double> samples_;
};

}  // namespace fieldscope
