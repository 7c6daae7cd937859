// The samples of one picture of an iterated map, and the earlier ones that stand in while it is computed.
#pragma once

#include "core/escape/formula_colours.h"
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
  // Its notes are kept only if they mean the same as the new ones.
  void reset(const View& view, Size size, bool same_dynamics, int note_columns, bool same_notes);
  void set_samples(int samples) { extra_.resize(size_.pixels() * (samples - 1), note_columns_); }

  SampleGrid coarse_grid() const;
  SampleGrid grid(int sample) const;

  // The centres are coming in an interlaced order, and those `spacing` apart are there, if any are. Until the next
  // reset.
  void note_interlacing(std::optional<int> spacing);

  // `formulas` is null if the layer has none.
  void paint(Canvas canvas, int finished_samples, const Shading& shading, FormulaColours* formulas);
  std::vector<double> counts() const;
  ValueGrid value_grid() const {
    return {ValueForm::escape_samples, size_.width, size_.height, centers_.samples.data()};
  }

 private:
  struct Store {
    explicit Store(Backend& backend) : samples(backend), notes(backend) {}

    void resize(size_t count, int note_columns);
    // Starts at sample number `first`.
    SampleImage image(Size size, size_t first = 0) const;
    SampleCopies copies(int width) const { return {samples.data(), notes.data(), width, columns}; }
    SampleGrid grid(SampleGrid shape, size_t first = 0) const;

    Buffer<EscapeSample> samples;
    Buffer<float> notes;
    int columns = 0;
  };

  // Has the formulas place every image that `paint` reads.
  void place(PaintEscape& paint, int finished_samples, FormulaColours& formulas) const;
  bool has_gathered_rough() const { return rough_step_ < coarse_step_; }
  Lattice coarse_lattice() const { return {coarse_step_, float(coarse_step_) / 2}; }
  Lattice rough_lattice() const { return has_gathered_rough() ? Lattice{rough_step_, 0.5F} : coarse_lattice(); }
  SampleImage rough_image() const;
  bool is_earlier_sharper() const;
  Preview preview() const;
  void gather_rough();
  LatticeColours shade_lattice(Buffer<Rgba>& colours, SampleImage image, Lattice within, float spacing,
                               const Shading& shading);

  Backend* backend_;
  Store centers_, extra_, coarse_, rough_, earlier_;
  int note_columns_ = 0;
  u64 version_ = 1, earlier_version_ = 0;
  Buffer<Rgba> rough_colours_, earlier_colours_;
  View view_, earlier_view_;
  Size size_, earlier_size_;
  int coarse_step_ = 1, rough_step_ = 1;
  bool is_interlaced_ = false;
  Lattice earlier_lattice_{1, 0.5F};  // Where the earlier picture has samples of its own, and not copies.
  double earlier_blur_ = 1;           // The size of the earlier picture's blocks, in its own pixels.
  PixelMap to_earlier_;
};

}  // namespace fieldscope
