#include "cuda/image/cuda_texture.h"

#include "cuda/check.h"

namespace fieldscope {
namespace {

class CudaTexture final : public ImageTexture {
 public:
  CudaTexture(Gpu& gpu, std::span<const float> texels, Size size) : gpu_(&gpu), size_(size) {
    const cudaChannelFormatDesc format{32, 0, 0, 0, cudaChannelFormatKindFloat};
    cudaArray_t array = nullptr;
    check<MissingCapability>(cudaMallocArray(&array, &format, size.width, size.height, cudaArrayTextureGather),
                             "cudaMallocArray");
    array_.reset(array);
    const size_t row_bytes = size.width * sizeof(float);
    check(cudaMemcpy2DToArrayAsync(array, 0, 0, texels.data(), row_bytes, row_bytes, size.height,
                                   cudaMemcpyHostToDevice, gpu.stream()),
          "cudaMemcpy2DToArrayAsync");
    const cudaResourceDesc resource{.resType = cudaResourceTypeArray, .res = {.array = {array}}};
    const cudaTextureDesc reading{.addressMode = {cudaAddressModeClamp, cudaAddressModeClamp},
                                  .filterMode = cudaFilterModePoint,
                                  .readMode = cudaReadModeElementType};
    check(cudaCreateTextureObject(&texture_, &resource, &reading, nullptr), "cudaCreateTextureObject");
    gpu.memory.add(texels.size_bytes());
  }
  CudaTexture(const CudaTexture&) = delete;
  ~CudaTexture() override {
    cudaStreamSynchronize(gpu_->stream());
    cudaDestroyTextureObject(texture_);
    gpu_->memory.held -= size_.pixels() * sizeof(float);
  }

  Texels texels() const override { return {texture_, nullptr, size_.width, size_.height}; }

 private:
  Gpu* gpu_;
  Size size_;
  std::unique_ptr<cudaArray, decltype(&cudaFreeArray)> array_{nullptr, cudaFreeArray};
  cudaTextureObject_t texture_ = 0;
};

}  // namespace

std::unique_ptr<ImageTexture> make_cuda_texture(Gpu& gpu, std::span<const float> texels, Size size) {
  return std::make_unique<CudaTexture>(gpu, texels, size);
}

}  // namespace fieldscope
