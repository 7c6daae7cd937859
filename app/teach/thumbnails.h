// Draws the gallery's pictures, a few slices a frame.
#pragma once

#include <map>
#include <optional>

#include "app/common/teaching.h"
#include "core/render/renderer.h"
#include "gl/object.h"

namespace fieldscope {

class Thumbnails {
 public:
  // Works on the orders for about `wall_ms`.
  void work(Backend& backend, ThumbnailOrders& orders, double wall_ms);
  // Call it before that back end goes. Finished pictures stay.
  void leave_backend() { renderer_.reset(); }

 private:
  std::optional<Renderer> renderer_;  // Only while there are orders, since it holds device memory.
  std::map<const Scene*, GlObject> textures_;
};

}  // namespace fieldscope
