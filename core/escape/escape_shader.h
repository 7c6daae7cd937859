// Fits a palette to a picture's counts, easing from one fit to the next so that colours never flicker.
#pragma once

#include <optional>

#include "core/base/stopwatch.h"
#include "core/escape/pixel/shading.h"
#include "core/render/buffer.h"
#include "core/scene/colouring.h"

namespace fieldscope {

class EscapeShader {
 public:
  explicit EscapeShader(Backend& backend) : palette_(backend), ranges_(backend) {}

  struct Picture {
    float height = 1, display_scale = 1;
    bool has_fine_texture = false;  // Its stripes leave out what pixels cannot show.
    bool needs_ranks = false;       // A formula reads them.
  };

  // Throws BadInput, having changed nothing, if the palette is unknown.
  void set_colouring(const FractalColouring& colouring, Picture picture);
  void aim_at(const ColourFit& fit, bool ease);

  // Moves on by the time since the last call.
  Shading next_shading();
  bool is_translucent() const { return colouring_.is_translucent(); }
  bool is_settling() const { return !colouring_.fit && target_ && shown_ != *target_; }
  std::optional<ColourFit> fit() const { return colouring_.fit ? colouring_.fit : target_; }

 private:
  void set_ranks(Shading& shading, const ColourFit& fit, double low) const;
  void set_slope_effects(Shading& shading, const ColourFit& fit) const;

  FractalColouring colouring_;
  Picture picture_;
  Buffer<Tint> palette_;
  Buffer<IndexRange> ranges_;
  ColourFit shown_;
  std::optional<ColourFit> target_;
  Stopwatch since_step_;
};

}  // namespace fieldscope
