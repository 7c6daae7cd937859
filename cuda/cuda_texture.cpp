#include "cuda/cuda_texture.h"

namespace fieldscope {
namespace {

class CudaTexture final : public ImageTexture {
 public:
  CudaTexture(Gpu& gpu, const float* texels, Size size) : gpu_(&gpu), size_(size), array_(nullptr, {&gpu.context()}) {
    const CUDA_ARRAY3D_DESCRIPTOR shape{.Width = size_t(size.width),
                                        .Height = size_t(size.height),
                                        .Format = CU_AD_FORMAT_FLOAT,
                                        .NumChannels = 1,
                                        .Flags = CUDA_ARRAY3D_TEXTURE_GATHER};
    CUarray array = nullptr;
    check<MissingCapability>(gpu.driver().cuArray3DCreate(&array, &shape), "cuArray3DCreate");
    array_.reset(array);
    const size_t row_bytes = size.width * sizeof(float);
    const CUDA_MEMCPY2D copy{.srcMemoryType = CU_MEMORYTYPE_HOST,
                             .srcHost = texels,
                             .srcPitch = row_bytes,
                             .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                             .dstArray = array,
                             .WidthInBytes = row_bytes,
                             .Height = size_t(size.height)};
    FS_CALL(gpu.driver(), cuMemcpy2DAsync, &copy, gpu.stream());
    const CUDA_RESOURCE_DESC resource{.resType = CU_RESOURCE_TYPE_ARRAY, .res = {.array = {array}}};
    const CUDA_TEXTURE_DESC reading{
        .addressMode = {CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP},
        .filterMode = CU_TR_FILTER_MODE_POINT};
    FS_CALL(gpu.driver(), cuTexObjectCreate, &texture_, &resource, &reading, nullptr);
    gpu.memory.add(size.pixels() * sizeof(float));
  }
  CudaTexture(const CudaTexture&) = delete;
  ~CudaTexture() override {
    gpu_->drain();
    gpu_->driver().cuTexObjectDestroy(texture_);
    gpu_->memory.held -= size_.pixels() * sizeof(float);
  }

  unsigned long long handle() const override { return texture_; }

 private:
  Gpu* gpu_;
  Size size_;
  std::unique_ptr<CUarray_st, Destroy<&Driver::cuArrayDestroy>> array_;
  CUtexObject texture_ = 0;
};

}  // namespace

std::unique_ptr<ImageTexture> make_cuda_texture(Gpu& gpu, const float* texels, Size size) {
  return std::make_unique<CudaTexture>(gpu, texels, size);
}

}  // namespace fieldscope
