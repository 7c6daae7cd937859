// The frame over the picture that shows what an export will hold.
#pragma once

#include "app/common/workspace.h"
#include "core/overlay/frame.h"

namespace fieldscope {

class CropFrame {
 public:
  // In the picture's pixels.
  struct Part {
    PixelPoint middle;
    glm::dvec2 size;
  };

  // It has the shape of `shape`, and lies within `area`: the part of the picture that no margin hides.
  Part part(Box area, Size shape) const;
  // Dims the rest. Its corners and its middle can be dragged.
  void draw(const Workspace& workspace, Box area, Size shape);

 private:
  glm::dvec2 middle_{0.5};  // As shares of the area.
  double scale_ = 1;        // From the largest that fits.
};

}  // namespace fieldscope
