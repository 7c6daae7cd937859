#include "core/image/device_image.h"

#include "core/base/error.h"

namespace fieldscope {

ImageSampler host_sampler(const SceneImage& image, ImageUse use) {
  const Image& pixels = *image.pixels;
  const bool is_cubic = image.interpolation == Interpolation::cubic;
  ImageSampler sampler{.order = is_cubic ? 3 : int(image.interpolation == Interpolation::linear),
                       .is_colour = pixels.kind == ImageKind::colour && use == ImageUse::display,
                       .is_complex = pixels.kind == ImageKind::complex,
                       .missing = pixels.missing.empty() ? nullptr : pixels.missing.data(),
                       .offset = pixels.offset,
                       .scale = pixels.scale};
  const int count = sampler.is_colour ? 3 : sampler.is_complex ? 2 : 1;
  for (int channel = 0; channel < count; ++channel) {
    const ImagePlane& plane = pixels.planes[sampler.is_colour ? channel + 1 : channel];
    sampler.channels[channel] = {0, (is_cubic ? plane.spline : plane.texels).data(), pixels.size.width,
                                 pixels.size.height};
  }
  return sampler;
}

DeviceImage::DeviceImage(Backend& backend, const SceneImage& image, ImageUse use)
    : source_(image), missing_(backend), sampler_(host_sampler(image, use)) {
  const Size size = image.pixels->size;
  try {
    for (Texels& channel : sampler_.channels) {
      if (channel.memory == nullptr) break;
      const auto& texture = textures_.emplace_back(backend.make_texture(channel.memory, size.width, size.height));
      if (texture) channel = {texture->handle(), nullptr, size.width, size.height};
    }
    missing_.assign(image.pixels->missing);
  } catch (const MissingCapability& error) {
    throw BadInput(std::string("the image is more than the device's memory holds (") + error.what() +
                   "); try --backend cpu");
  }
  sampler_.missing = missing_.data();
}

}  // namespace fieldscope
