// A scene's image as textures in a back end.
#pragma once

#include "core/image/pixel/sampler.h"
#include "core/render/buffer.h"
#include "core/render/device_objects.h"
#include "core/scene/image.h"

namespace fieldscope {

enum class ImageUse {
  values,  // A colour image gives its luminance.
  display
};

// Reads the host's copy, so it is for host code and the CPU. The image must have pixels.
ImageSampler host_sampler(const SceneImage& image, ImageUse use = ImageUse::values);

class DeviceImage {
 public:
  // Throws BadInput if the back end has no room for it.
  DeviceImage(Backend& backend, const SceneImage& image, ImageUse use);

  const SceneImage& source() const { return source_; }
  const ImageSampler& sampler() const { return sampler_; }

 private:
  SceneImage source_;
  std::vector<std::unique_ptr<ImageTexture>> textures_;
  Buffer<u8> missing_;
  ImageSampler sampler_;
};

}  // namespace fieldscope
