// Sprites kept in back-end memory, so that a repaint uploads nothing and a drag only the labels that are new.
#pragma once

#include <map>
#include <string>

#include "core/overlay/sprite.h"
#include "core/render/buffer.h"

namespace fieldscope {

class StampSheet {
 public:
  explicit StampSheet(Backend& backend) : backend_(&backend), atlas_(backend), stamps_(backend) {}

  // Starts a new list of the stamps that touch `part`. Sprites stay for reuse unless `forget` is set or they have piled
  // up.
  void begin(const Box& part, bool forget);
  // `draw` gives the sprite, and is called only if none is kept under `key`.
  template <class Draw>
  void add(const std::string& key, Box box, const Draw& draw) {
    if (!box.overlaps(part_)) return;
    const auto [entry, is_new] = first_pixels_.try_emplace(key, static_cast<u32>(pixels_.size()));
    if (is_new) append(draw());
    list_.push_back({box.x - part_.x, box.y - part_.y, box.width, box.height, entry->second});
  }
  void upload();

  void paint(Canvas canvas) const;

 private:
  void append(const Sprite& sprite) { pixels_.insert(pixels_.end(), sprite.pixels().begin(), sprite.pixels().end()); }

  Backend* backend_;
  Box part_{};
  std::map<std::string, u32> first_pixels_;
  std::vector<Rgba> pixels_;
  size_t uploaded_ = 0;
  std::vector<Stamp> list_;
  Buffer<Rgba> atlas_;
  Buffer<Stamp> stamps_;
};

}  // namespace fieldscope
