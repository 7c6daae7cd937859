// Fits a palette to a picture's counts, easing from one fit to the next so that colours never flicker.
#pragma once

#include "core/base/stopwatch.h"
#include "core/escape/pixel/paint.h"
#include "core/escape/survey.h"
#include "core/render/buffer.h"
#include "core/scene/scene.h"

namespace fieldscope {

class EscapeShader {
 public:
  explicit EscapeShader(Backend& backend) : palette_(backend) {}

  // Throws BadInput, having changed nothing, if the palette is unknown.
  void set_colouring(const FractalColouring& colouring);
  void aim_at(const CountRange& range, bool ease);

  // Moves on by the time since the last call.
  Shading next_shading();
  bool is_settling() const { return has_range_ && shown_ != target_; }

 private:
  FractalColouring colouring_{.palette = ""};
  Buffer<Light> palette_;
  CountRange shown_, target_;
  bool has_range_ = false;
  Stopwatch since_step_;
};

}  // namespace fieldscope
