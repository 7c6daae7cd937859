// Draws a sheet's pictures, a few slices a frame.
#pragma once

#include <map>
#include <optional>

#include "app/common/teaching.h"
#include "core/base/stopwatch.h"
#include "core/picture/renderer.h"
#include "gl/object.h"

namespace fieldscope {

class Thumbnails {
 public:
  explicit Thumbnails(Backend& backend) : backend_(&backend) {}

  // Works on the orders for about `wall_ms`.
  void work(ThumbnailOrders& orders, double wall_ms);

 private:
  Backend* backend_;
  std::optional<Renderer> renderer_;  // Only while there are orders, since it holds device memory.
  std::map<const Scene*, GlObject> textures_;
  const Scene* current_ = nullptr;
  Stopwatch since_begun_;
};

}  // namespace fieldscope
