// Dragging an axis along itself, which changes its scale and leaves the other's.
#pragma once

#include <optional>

#include "app/common/workspace.h"

namespace fieldscope {

class AxisDrag {
 public:
  // While the picture is the last control. Returns whether the drag is an axis's, and so must not pan.
  bool handle(Workspace& workspace, PixelPoint pointer);

 private:
  struct Hold {
    int axis;  // 0 for x.
    PixelPoint anchor, start;
    View view;
  };

  static std::optional<Hold> hold_at(const Workspace& workspace, PixelPoint pointer);

  std::optional<Hold> held_;
};

}  // namespace fieldscope
