// A row of pictures of the timeline, at evenly spaced times.
#pragma once

#include <imgui.h>

#include <memory>

#include "app/common/workspace.h"

namespace fieldscope {

class Filmstrip {
 public:
  // It covers the first `seconds`. Each picture stays until the one that replaces it is ready.
  void draw(Workspace& workspace, ImVec2 corner, ImVec2 size, double seconds);
  void clear(ThumbnailOrders& orders);

 private:
  struct Frame {
    std::unique_ptr<Scene> shown, coming;
  };

  void order(ThumbnailOrders& orders, size_t count);

  std::vector<Frame> frames_;
  std::optional<Scene> ordered_, seen_;  // At time 0: what the pictures are of, and the last frame's.
  double seconds_ = 0;
};

}  // namespace fieldscope
