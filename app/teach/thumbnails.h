// Draws the pictures of the gallery, of bookmarks and of a lesson's steps, a few slices a frame.
#pragma once

#include <map>
#include <optional>

#include "app/common/teaching.h"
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
  const Scene* begun_ = nullptr;
  double spent_ms_ = 0;  // On that one.
};

}  // namespace fieldscope
