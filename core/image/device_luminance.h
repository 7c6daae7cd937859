// Keeps the luminance of a scene's image in a back end's memory.
#pragma once

#include <memory>

#include "core/image/pixel/luminance.h"
#include "core/render/buffer.h"
#include "core/scene/scene.h"

namespace fieldscope {

class DeviceLuminance {
 public:
  explicit DeviceLuminance(Backend& backend) : texels_(backend) {}

  // Valid until a call with another image; only that uploads anything. Throws BadInput if the scene has no image.
  ImageLuminance view(const Scene& scene);

 private:
  std::shared_ptr<const Image> image_;
  Buffer<float> texels_;
};

}  // namespace fieldscope
