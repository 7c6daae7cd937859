#include "core/scene/placement.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/scene/image.h"

namespace fieldscope {

const Image* image_on_top(const Scene& scene) {
  for (const Layer& layer : std::views::reverse(scene.layers)) {
    if (layer.visible) return layer.as<ImageLayer>() != nullptr ? scene.image.pixels.get() : nullptr;
  }
  return nullptr;
}

View fitted_view(const Image& image, Size picture) {
  const auto [width, height] = image.size;
  return {.center = {Decimal::from_double((width - 1) / 2.0), Decimal::from_double((1 - height) / 2.0)},
          .span = Decimal::from_double(std::max<double>(height, double(width) * picture.height / picture.width))};
}

PixelMap picture_to_image(const View& view, Size picture) {
  const PixelAxes axes = pixel_axes(view, picture);
  const glm::dmat2 linear = scaling(flip_y * std::ldexp(1.0, axes.exponent)) * axes.to_plane();
  const glm::dvec2 center{view.center.re.to_double(), view.center.im.to_double()};
  return {linear, flip_y * center - linear * middle_of(picture)};
}

bool is_over_image(const Scene& scene, Size picture, PixelPoint place) {
  if (!scene.image.pixels) return false;
  const PixelPoint at = picture_to_image(scene.view, picture)(place);
  const auto [width, height] = scene.image.pixels->size;
  return at.x >= -0.5 && at.x <= width - 0.5 && at.y >= -0.5 && at.y <= height - 0.5;
}

Size layer_size(const Scene& scene, Size picture) {
  const bool is_shared = scene.spectrum.transforms > 0 && !scene.spectrum.alone;
  return {is_shared ? std::max(picture.width / 2, 1) : picture.width, picture.height};
}

}  // namespace fieldscope
