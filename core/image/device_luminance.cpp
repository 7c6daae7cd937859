#include "core/image/device_luminance.h"

#include "core/scene/image.h"

namespace fieldscope {

ImageLuminance DeviceLuminance::view(const Scene& scene) {
  const auto& image = required_image(scene, "an image trap");
  if (image != image_) texels_.assign(image->planes.front().texels);
  image_ = image;
  const auto [low, high] = image->range;
  return {texels_.data(), image->size.width, image->size.height, float((low - image->offset) / image->scale),
          float(image->scale / 2 / (high / 2 - low / 2))};
}

}  // namespace fieldscope
