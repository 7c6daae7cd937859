#include "core/export/pixel/key_blend.h"
#include "cuda/for_each_pixel.h"
#include "cuda/overlay/cuda_overlay.h"

namespace fieldscope {
namespace {

class CudaOverlay final : public OverlayKernels {
 public:
  explicit CudaOverlay(Gpu& gpu) : gpu_(&gpu) {}

  void paint(const PaintGrid& grid) override {
    for_each_pixel(*gpu_, "grid", grid.canvas.width, grid.canvas.height, grid);
  }
  void paint(const PaintStamps& stamps) override {
    for_each_pixel(*gpu_, "labels", stamps.lanes, stamps.count, stamps);
  }
  void paint(const BlendKeys& keys) override {
    for_each_pixel(*gpu_, "key images", keys.canvas.width, keys.canvas.height, keys, BlendKeys::cost);
  }

 private:
  Gpu* gpu_;
};

}  // namespace

std::unique_ptr<OverlayKernels> make_cuda_overlay(Gpu& gpu) { return std::make_unique<CudaOverlay>(gpu); }

}  // namespace fieldscope
