// Paints layers with their opacities, blend modes and masks. It needs three spare pictures at most, however many layers
// there are.
#pragma once

#include <span>
#include <vector>

#include "core/render/buffer.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

struct LayerSheet;

// A canvas with memory of its own.
class OwnedCanvas {
 public:
  explicit OwnedCanvas(Backend& backend) : pixels_(backend), deep_(backend) {}

  // Its pixels are undefined.
  Canvas sized(Size size, bool is_deep);
  // These wait for all queued work.
  std::vector<Rgba> read() const { return pixels_.read(); }
  std::vector<DeepRgba> read_deep() const;

 private:
  Buffer<Rgba> pixels_;
  Buffer<DeepRgba> deep_;
};

struct StackedLayer {
  size_t index;  // In its scene.
  LayerRenderer* renderer;
  float opacity;
  BlendMode mode;
  std::vector<StackedLayer> masks;
};

class Compositor {
 public:
  // Of the back end's memory for each pixel of an 8-bit picture, at most.
  static constexpr size_t bytes_a_pixel = 3 * sizeof(Rgba);

  explicit Compositor(Backend& backend) : backend_(&backend), group_(backend), sheet_(backend), mask_(backend) {}

  // Over what the canvas holds, with which it blends.
  void paint(const StackedLayer& layer, Canvas canvas);
  // The layers blend only with each other, the first lowest, and the outcome is laid over what the canvas holds.
  void paint_group(std::span<const StackedLayer> layers, Canvas canvas);

 private:
  LayerSheet painted_alone(LayerRenderer& renderer, OwnedCanvas& memory, Canvas like);

  Backend* backend_;
  OwnedCanvas group_, sheet_, mask_;
};

}  // namespace fieldscope
