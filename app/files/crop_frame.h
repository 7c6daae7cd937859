// The frame over the picture that shows what an export will hold.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

class CropFrame {
 public:
  // In the picture's pixels.
  struct Part {
    PixelPoint middle;
    glm::dvec2 size;
  };

  // It has the shape of `shape`, and lies within the picture.
  Part part(Size picture, Size shape) const;
  // Dims the rest. Its corners and its middle can be dragged.
  void draw(const Workspace& workspace, Size shape);

 private:
  glm::dvec2 middle_{0.5};  // As shares of the picture.
  double scale_ = 1;        // From the largest that fits.
};

}  // namespace fieldscope
