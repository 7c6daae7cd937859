#include "core/picture/compositor.h"

#include <algorithm>

#include "core/picture/kernels.h"

namespace fieldscope {
namespace {

constexpr Rgba no_ink{0, 0, 0, 0};
constexpr int blending_cost = 2;

}  // namespace

Canvas OwnedCanvas::sized(Size size, bool is_deep) {
  pixels_.resize(size.pixels());
  deep_.resize(is_deep ? size.pixels() : 0);
  deep_.fill_bytes(0);  // What was left there could pass for a pixel's finer levels.
  return {pixels_.data(), size.width, size.height, is_deep ? deep_.data() : nullptr};
}

std::vector<DeepRgba> OwnedCanvas::read_deep() const {
  std::vector<DeepRgba> deep = deep_.read();
  std::ranges::transform(read(), deep, deep.begin(), refined);
  return deep;
}

LayerSheet Compositor::painted_alone(LayerRenderer& renderer, OwnedCanvas& memory, Canvas like) {
  const LayerSheet sheet{memory.sized({like.width, like.height}, like.deep != nullptr), !renderer.is_opaque()};
  if (sheet.is_premultiplied) clear(*backend_, sheet.canvas, no_ink);
  renderer.paint(sheet.canvas);
  return sheet;
}

void Compositor::paint(const StackedLayer& layer, Canvas canvas) {
  // Ink lays itself on, but would leave only 8 bits of what shows through it.
  const bool is_plain = layer.opacity == 1 && layer.mode == BlendMode::normal && layer.masks.empty();
  if (is_plain && !layer.renderer->is_opaque() && canvas.deep == nullptr) return layer.renderer->paint(canvas);
  const LayerSheet sheet = painted_alone(*layer.renderer, sheet_, canvas);
  for (const StackedLayer& mask : layer.masks) {
    for_each_pixel(*backend_, canvas.width, canvas.height,
                   MaskSheet{sheet, painted_alone(*mask.renderer, mask_, canvas), mask.opacity}, blending_cost);
  }
  for_each_pixel(*backend_, canvas.width, canvas.height, BlendSheet{canvas, sheet, layer.mode, layer.opacity},
                 blending_cost);
}

void Compositor::paint_group(std::span<const StackedLayer> layers, Canvas canvas) {
  if (layers.empty()) return;
  const Canvas group = group_.sized({canvas.width, canvas.height}, canvas.deep != nullptr);
  clear(*backend_, group, no_ink);
  for (const StackedLayer& layer : layers) paint(layer, group);
  for_each_pixel(*backend_, canvas.width, canvas.height, BlendSheet{canvas, {group, true}, BlendMode::normal, 1},
                 blending_cost);
}

}  // namespace fieldscope
