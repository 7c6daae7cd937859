#include "cuda/host_fourier.h"

#include <vector>

#include "cpu/cpu_backend.h"

namespace fieldscope {
namespace {

class HostFourier final : public FourierPlan {
 public:
  HostFourier(Backend& device, FourierShape shape) : device_(&device), plan_(cpu_->make_fourier_plan(shape)) {
    const size_t real_bytes = shape.is_double ? sizeof(double) : sizeof(float);
    values_.resize(shape.size.pixels() * real_bytes * (shape.is_complex ? 2 : 1));
    waves_.resize(size_t(shape.wave_columns()) * shape.size.height * real_bytes * 2);
  }

  void transform(const void* values, void* waves) override {
    device_->download(values_.data(), values, values_.size());
    device_->finish();
    plan_->transform(values_.data(), waves_.data());
    device_->upload(waves, waves_.data(), waves_.size());
  }

 private:
  Backend* device_;
  std::unique_ptr<Backend> cpu_ = make_cpu_backend();
  std::unique_ptr<FourierPlan> plan_;
  std::vector<std::byte> values_, waves_;
};

}  // namespace

std::unique_ptr<FourierPlan> make_host_fourier(Backend& device, FourierShape shape) {
  return std::make_unique<HostFourier>(device, shape);
}

}  // namespace fieldscope
