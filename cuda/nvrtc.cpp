#include "cuda/nvrtc.h"

#include <cuda.h>
#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <format>
#include <memory>
#include <vector>

#include "core/base/embedded_file.h"
#include "core/base/error.h"
#include "cuda/toolkit_library.h"

namespace fieldscope {

std::span<const EmbeddedFile> embedded_kernel_headers();

namespace {

#define FS_NVRTC_FUNCTION(name) library.function<decltype(name)>(#name)
#define FS_NVRTC_CALL(name, ...) check(library, FS_NVRTC_FUNCTION(name)(__VA_ARGS__), #name)

void check(const SharedLibrary& library, nvrtcResult result, const char* call, const std::string& log = {}) {
  if (result == NVRTC_SUCCESS) return;
  throw DeviceError(std::format("{} failed: {}{}{}", call, FS_NVRTC_FUNCTION(nvrtcGetErrorString)(result),
                                log.empty() ? "" : "\n", log));
}

// The newest architecture that NVRTC knows and the device can run.
int best_architecture(const SharedLibrary& library, int compute_capability) {
  int count = 0;
  FS_NVRTC_CALL(nvrtcGetNumSupportedArchs, &count);
  std::vector<int> known(count);
  FS_NVRTC_CALL(nvrtcGetSupportedArchs, known.data());
  std::erase_if(known, [&](int architecture) { return architecture > compute_capability; });
  if (known.empty()) throw MissingCapability(std::format("NVRTC cannot compile for sm_{}", compute_capability));
  return std::ranges::max(known);
}

bool can_cancel(const SharedLibrary& library) {
  int major = 0, minor = 0;
  FS_NVRTC_CALL(nvrtcVersion, &major, &minor);
  return major > 12 || minor >= 8;
}

// NVRTC requires that a request to cancel is never withdrawn. If it is, the compiler may return half-made code.
struct Cancellation {
  std::function<bool()> is_wanted;
  std::atomic<bool> was_wanted = false;

  static int poll(void* cancellation, void* /*reserved*/) {
    auto& self = *static_cast<Cancellation*>(cancellation);
    if (!self.was_wanted && self.is_wanted()) self.was_wanted = true;
    return self.was_wanted ? 1 : 0;
  }
};

constexpr std::array fixed_options{"--std=c++20", "--fmad=false", "--device-as-default-execution-space"};

}  // namespace

std::string compilation_key(const std::string& source, int compute_capability) {
  static const size_t setup = [] {
    std::string all = std::to_string(CUDA_VERSION);
    for (const char* option : fixed_options) all += option;
    for (const EmbeddedFile& header : embedded_kernel_headers()) all += header.bytes;
    return std::hash<std::string>()(all);
  }();
  return std::format("{:x} sm_{}\n{}", setup, compute_capability, source);
}

std::optional<std::string> compile_with_nvrtc(const std::string& source, int compute_capability,
                                              std::function<bool()> is_cancelled, KernelShell shell) {
  const SharedLibrary library = open_nvrtc(compute_capability);
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const EmbeddedFile& header : embedded_kernel_headers()) {
    names.push_back(header.name);
    texts.push_back(header.bytes.data());
  }
  nvrtcProgram program = nullptr;
  FS_NVRTC_CALL(nvrtcCreateProgram, &program, source.c_str(), "formula.cu", static_cast<int>(names.size()),
                texts.data(), names.data());
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            FS_NVRTC_FUNCTION(nvrtcDestroyProgram));
  Cancellation cancellation{std::move(is_cancelled)};
  if (cancellation.is_wanted && can_cancel(library))
    FS_NVRTC_CALL(nvrtcSetFlowCallback, program, Cancellation::poll, &cancellation);

  const int architecture = best_architecture(library, compute_capability);
  // A driver older than NVRTC refuses its PTX, but loads a binary for any earlier card of the same generation.
  const bool binary = architecture / 10 == compute_capability / 10;
  const std::string target = std::format("--gpu-architecture={}_{}", binary ? "sm" : "compute", architecture);
  std::vector<const char*> options(fixed_options.begin(), fixed_options.end());
  options.push_back(target.c_str());
  const std::string registers = std::format("--maxrregcount={}", shell.registers);
  if (shell.name != nullptr) options.insert(options.end(), {"--relocatable-device-code=true", registers.c_str()});
  const nvrtcResult result =
      FS_NVRTC_FUNCTION(nvrtcCompileProgram)(program, static_cast<int>(options.size()), options.data());
  if (cancellation.was_wanted) return std::nullopt;

  size_t size = 0;
  if (result != NVRTC_SUCCESS) {
    FS_NVRTC_CALL(nvrtcGetProgramLogSize, program, &size);
    std::string log(size, '\0');
    FS_NVRTC_CALL(nvrtcGetProgramLog, program, log.data());
    log.resize(size - 1);
    check(library, result, "nvrtcCompileProgram", log);
  }
  binary ? FS_NVRTC_CALL(nvrtcGetCUBINSize, program, &size) : FS_NVRTC_CALL(nvrtcGetPTXSize, program, &size);
  std::string image(size, '\0');
  binary ? FS_NVRTC_CALL(nvrtcGetCUBIN, program, image.data()) : FS_NVRTC_CALL(nvrtcGetPTX, program, image.data());
  return image;
}

}  // namespace fieldscope
