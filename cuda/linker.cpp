#include "cuda/linker.h"

#include <array>
#include <bit>

#include "core/base/embedded_file.h"

namespace fieldscope {

std::span<const EmbeddedFile> embedded_shells();

std::string link_into(const Context& context, KernelShell shell, const std::string& code) {
  const Driver& driver = context.bound();
  std::array<char, 2048> log{};
  const auto checked = [&](CUresult status, const char* call) {
    if (status != CUDA_SUCCESS) throw DeviceError(describe_failure(status, call) + "\n" + log.data());
  };
  std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_MAX_REGISTERS};
  std::array<void*, options.size()> values{log.data(), std::bit_cast<void*>(log.size() - 1),
                                           std::bit_cast<void*>(static_cast<size_t>(shell.registers))};
  CUlinkState state = nullptr;
  checked(driver.cuLinkCreate(options.size(), options.data(), values.data(), &state), "cuLinkCreate");
  const std::unique_ptr<CUlinkState_st, Destroy<&Driver::cuLinkDestroy>> owner(state, {&context});
  const auto add = [&](CUjitInputType type, std::string_view bytes) {
    checked(driver.cuLinkAddData(state, type, const_cast<char*>(bytes.data()), bytes.size(), shell.name, 0, nullptr,
                                 nullptr),
            "cuLinkAddData");
  };
  add(CU_JIT_INPUT_FATBINARY, find_embedded(embedded_shells(), std::string(shell.name) + ".fatbin"));
  add(code.starts_with("\177ELF") ? CU_JIT_INPUT_CUBIN : CU_JIT_INPUT_PTX, code);
  void* image = nullptr;
  size_t size = 0;
  checked(driver.cuLinkComplete(state, &image, &size), "cuLinkComplete");
  return {static_cast<const char*>(image), size};
}

bool driver_can_link() { return installed_driver_version() >= CUDA_VERSION; }

std::string source_with_shell(KernelShell shell, const std::string& source) {
  return std::string("#include \"cuda/kernels/shells/") + shell.name + ".cu\"\n" + source;
}

}  // namespace fieldscope
