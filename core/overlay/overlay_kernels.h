// What a back end runs to lay pictures over one another: the grid, the labels, and a video's key images.
#pragma once

#include "core/overlay/pixel/paint.h"

namespace fieldscope {

struct BlendKeys;

class OverlayKernels {
 public:
  virtual ~OverlayKernels() = default;

  virtual void paint(const PaintGrid& grid) = 0;
  virtual void paint(const PaintStamps& stamps) = 0;
  virtual void paint(const BlendKeys& keys) = 0;
};

}  // namespace fieldscope
