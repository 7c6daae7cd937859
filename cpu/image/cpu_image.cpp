#include "cpu/image/cpu_image.h"

namespace fieldscope {
namespace {

class HostTexture final : public ImageTexture {
 public:
  explicit HostTexture(Texels texels) : texels_(texels) {}

  Texels texels() const override { return texels_; }

 private:
  Texels texels_;
};

class CpuImage final : public ImageKernels {
 public:
  explicit CpuImage(Workers& workers) : workers_(&workers) {}

  std::unique_ptr<ImageTexture> make_texture(std::span<const float> texels, Size size) override {
    return std::make_unique<HostTexture>(Texels{0, texels.data(), size.width, size.height});
  }

  void run(const ImagePass& pass) override {
    std::visit([&](const auto& body) { workers_->for_each_pixel(body.width(), body.height(), body); }, pass);
  }

 private:
  Workers* workers_;
};

}  // namespace

std::unique_ptr<ImageKernels> make_cpu_image(Workers& workers) { return std::make_unique<CpuImage>(workers); }

}  // namespace fieldscope
