#include "cuda/for_each_pixel.h"
#include "cuda/image/cuda_image.h"
#include "cuda/image/cuda_texture.h"

namespace fieldscope {
namespace {

class CudaImage final : public ImageKernels {
 public:
  explicit CudaImage(Gpu& gpu) : gpu_(&gpu) {}

  std::unique_ptr<ImageTexture> make_texture(std::span<const float> texels, Size size) override {
    return make_cuda_texture(*gpu_, texels, size);
  }

  void run(const ImagePass& pass) override {
    constexpr int fetches = 4;
    std::visit([&](const auto& body) { for_each_pixel(*gpu_, "image", body.width(), body.height(), body, fetches); },
               pass);
  }

 private:
  Gpu* gpu_;
};

}  // namespace

std::unique_ptr<ImageKernels> make_cuda_image(Gpu& gpu) { return std::make_unique<CudaImage>(gpu); }

}  // namespace fieldscope
