#include "cuda/compiler_check.h"

#include <algorithm>

#include "core/field/field_code.h"
#include "core/field/field_formula.h"
#include "cuda/driver_version.h"
#include "cuda/nvrtc.h"

namespace fieldscope {
namespace {

int card_to_compile_for() {
  try {
    return std::ranges::max(cuda_devices(), {}, &CudaDevice::compute_capability).compute_capability;
  } catch (const MissingCapability&) {
    return toolkits.back().oldest_card;  // Every NVRTC knows it.
  }
}

}  // namespace

void check_formula_compiler() {
  compile_with_nvrtc(field_source(FieldFormula("x y").tape(), {}).value(), card_to_compile_for());
}

}  // namespace fieldscope
