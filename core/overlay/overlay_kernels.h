// What a back end runs to paint the grid and the labels.
#pragma once

#include "core/overlay/pixel/paint.h"

namespace fieldscope {

class OverlayKernels {
 public:
  virtual ~OverlayKernels() = default;

  virtual void paint(const PaintGrid& grid) = 0;
  virtual void paint(const PaintStamps& stamps) = 0;
};

}  // namespace fieldscope
