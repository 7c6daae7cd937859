#include "cuda/cuda_backend.h"

#include <algorithm>
#include <bit>
#include <format>

#include "cuda/cuda_fourier.h"
#include "cuda/cuda_texture.h"
#include "cuda/driver_version.h"
#include "cuda/gpu_of.h"
#include "cuda/jit.h"

namespace fieldscope {
namespace {

// Float pairs cost about ten floats, so doubles win up to about this ratio.
constexpr int fast_fp64_ratio = 8;

CUdeviceptr address_of(const void* memory) { return std::bit_cast<CUdeviceptr>(memory); }

class LoadedCode final : public ModuleCode {
 public:
  LoadedCode(const Context& context, const char* image) : module_(context, image) {}

  bool is_ready() const override { return true; }
  Module& module() const override { return module_; }

 private:
  mutable Module module_;
};

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const CudaDevice& device)
      : info_{"cuda", device.name, device.fp64_ratio <= fast_fp64_ratio, device.watchdog, device.multiprocessors},
        gpu_(device),
        jit_(gpu_.context(), device.compute_capability) {}

  Gpu& gpu() { return gpu_; }
  const BackendInfo& info() const override { return info_; }

  void* allocate(size_t bytes, Memory kind) override {
    if (kind == Memory::staging) {
      void* memory = nullptr;
      check(gpu_.driver().cuMemAllocHost(&memory, bytes), std::format("cuMemAllocHost of {} bytes", bytes));
      return memory;
    }
    CUdeviceptr address = 0;
    check(gpu_.driver().cuMemAlloc(&address, bytes), std::format("cuMemAlloc of {} bytes", bytes));
    gpu_.memory.add(bytes);
    return std::bit_cast<void*>(address);
  }
  void release(void* memory, size_t bytes, Memory kind) noexcept override {
    gpu_.drain();
    kind == Memory::staging ? gpu_.driver().cuMemFreeHost(memory) : gpu_.driver().cuMemFree(address_of(memory));
    if (kind == Memory::device) gpu_.memory.held -= bytes;
  }
  size_t peak_device_bytes() const override { return gpu_.memory.peak; }

  void fill(void* device, std::uint8_t byte, size_t bytes) override {
    FS_CALL(gpu_.driver(), cuMemsetD8Async, address_of(device), byte, bytes, gpu_.stream());
  }
  void upload(void* device, const void* host, size_t bytes) override {
    FS_CALL(gpu_.driver(), cuMemcpyHtoDAsync, address_of(device), host, bytes, gpu_.stream());
  }
  void download(void* host, const void* device, size_t bytes) override {
    FS_CALL(gpu_.driver(), cuMemcpyDtoHAsync, host, address_of(device), bytes, gpu_.stream());
  }

  Ticket ticket() override { return gpu_.ticket(); }
  bool is_done(Ticket ticket) override { return gpu_.is_done(ticket); }
  void wait(Ticket ticket) override { gpu_.wait(ticket); }

  LaunchStats launch_stats() override { return gpu_.launch_stats(); }
  void reset_launch_stats() override { gpu_.reset_launch_stats(); }

  void launch_bytes(const Kernel& kernel, LaunchShape shape, std::span<const std::byte> job) override {
    gpu_.launch(kernel, shape, job.data());
  }
  int resident_blocks(const Kernel& kernel, int block_threads) override {
    return gpu_.resident_blocks(kernel, block_threads);
  }

  Kernel compile(const std::string& source, KernelShell shell) override {
    return {generated_entry, jit_.request(source, shell)};
  }
  void wait_for_compiler() override { jit_.wait_until_idle(); }
  std::string compiler_problem(bool ever) const override { return jit_.problem(ever); }
  void set_code_cache(const std::string& folder) override {
    jit_.set_cache(folder.empty() ? Jit::users_cache() : DiskCache(folder));
  }

  std::unique_ptr<ImageTexture> make_texture(const float* texels, int width, int height) override {
    return make_cuda_texture(gpu_, texels, {width, height});
  }
  std::unique_ptr<FourierPlan> make_fourier_plan(const FourierShape& shape) override {
    return make_cuda_fourier(*this, gpu_, shape);
  }

 private:
  BackendInfo info_;
  Gpu gpu_;
  Jit jit_;
};

CudaDevice describe_device(const DeviceList& list, int index) {
  CUdevice device = 0;
  check<MissingCapability>(list.cuDeviceGet(&device, index), "cuDeviceGet");
  const auto attribute = [&](CUdevice_attribute name) {
    int value = 0;
    check<MissingCapability>(list.cuDeviceGetAttribute(&value, name, device), "cuDeviceGetAttribute");
    return value;
  };
  std::array<char, 256> name{};
  check<MissingCapability>(list.cuDeviceGetName(name.data(), name.size(), device), "cuDeviceGetName");
  size_t memory_bytes = 0;
  check<MissingCapability>(list.cuDeviceTotalMem(&memory_bytes, device), "cuDeviceTotalMem");
  return {.index = index,
          .name = name.data(),
          .compute_capability = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                                attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
          .multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
          .memory_bytes = memory_bytes,
          .watchdog = attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0,
          .fp64_ratio = attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO)};
}

void require_support(const CudaDevice& card) {
  require_support(card, installed_driver_version().value_or(0), CUDA_VERSION);
}

}  // namespace

std::vector<CudaDevice> cuda_devices() {
  const DeviceList& list = device_list();
  int count = 0;
  check<MissingCapability>(list.cuDeviceGetCount(&count), "cuDeviceGetCount");
  if (count == 0) throw MissingCapability("the NVIDIA driver finds no card");
  std::vector<CudaDevice> devices;
  devices.reserve(count);
  for (int index = 0; index < count; ++index) devices.push_back(describe_device(list, index));
  require_support(std::ranges::max(devices, {}, &CudaDevice::compute_capability));
  return devices;
}

std::unique_ptr<Backend> make_cuda_backend(int device) {
  const std::vector<CudaDevice> devices = cuda_devices();
  if (device < 0 || device >= std::ssize(devices)) throw MissingCapability(std::format("there is no GPU {}", device));
  require_support(devices[device]);
  return std::make_unique<CudaBackend>(devices[device]);
}

std::shared_ptr<const CompiledCode> load_fatbin(Backend& backend, const char* fatbin) {
  return std::make_shared<LoadedCode>(gpu_of(backend).context(), fatbin);
}

Gpu& gpu_of(Backend& backend) { return dynamic_cast<CudaBackend&>(backend).gpu(); }

}  // namespace fieldscope
