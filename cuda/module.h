// Device code that the driver has loaded.
#pragma once

#include <map>

#include "core/render/kernel.h"
#include "cuda/driver.h"

namespace fieldscope {

// An image has no binary for the card, and no PTX that the driver can compile for it.
struct NoCodeForCard : GpuFailure {
  using GpuFailure::GpuFailure;
};

class Module {
 public:
  // `image` is a fatbin, a cubin, or PTX that ends in a zero byte.
  Module(const Context& context, const char* image) : module_(nullptr, {&context}) {
    CUmodule module = nullptr;
    const CUresult status = context.bound().cuModuleLoadData(&module, image);
    if (status == CUDA_ERROR_NO_BINARY_FOR_GPU || status == CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
      check<NoCodeForCard>(status, "cuModuleLoadData");
    check(status, "cuModuleLoadData");
    module_.reset(module);
  }

  // The first call for an entry loads it, and so keeps that time out of its launch's.
  CUfunction function(const char* entry) {
    CUfunction& found = functions_[entry];
    if (found == nullptr)
      FS_CALL(module_.get_deleter().context->bound(), cuModuleGetFunction, &found, module_.get(), entry);
    return found;
  }

 private:
  std::unique_ptr<CUmod_st, Destroy<&Driver::cuModuleUnload>> module_;
  std::map<std::string_view, CUfunction> functions_;
};

// What Kernel::code is on this back end.
class ModuleCode : public CompiledCode {
 public:
  // Only once it is ready.
  virtual Module& module() const = 0;
};

}  // namespace fieldscope
