// The samples of one picture of an iterated map, and the earlier ones that stand in while it is computed.
#pragma once

#include "core/escape/kernels.h"
#include "core/render/buffer.h"
#include "core/render/pixel/value_grid.h"
#include "core/scene/view.h"

namespace fieldscope {

class EscapeField {
 public:
  // 4 GB.
  static constexpr size_t max_samples = size_t{1} << 29;

  // As many of `wanted` samples a pixel as fit.
  static int affordable_samples(Size size, int wanted) {
    return int(clamped<size_t>(max_samples / size.pixels(), 1, wanted));
  }

  explicit EscapeField(Backend& backend);

  // Keeps the picture as the next one's preview. `progress` is the share of its centres that are computed.
  void keep_as_preview(double progress);
  // Clears the field for a new picture. A preview of other dynamics is used only until the coarse pass has run.
  void reset(const View& view, Size size, bool same_dynamics);
  void set_samples(int samples) { extra_.resize(size_.pixels() * (samples - 1)); }

  SampleGrid coarse_grid() const;
  SampleGrid grid(int sample) const;

  PaintEscape painter(Canvas canvas, int finished_samples, const Shading& shading) const;
  std::vector<double> counts() const;
  ValueGrid value_grid() const { return {ValueForm::escape_samples, size_.width, size_.height, centers_.data()}; }

 private:
  Preview preview() const;

  Backend* backend_;
  Buffer<EscapeSample> centers_, extra_, coarse_, earlier_;
  View view_, earlier_view_;
  Size size_, earlier_size_;
  int coarse_step_ = 1;
  double earlier_blur_ = 1;  // The size of the earlier picture's blocks, in its own pixels.
  PixelMap to_earlier_;
  bool earlier_is_sharper_ = false;
};

}  // namespace fieldscope
