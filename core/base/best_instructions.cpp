#include "core/base/best_instructions.h"

#include <hwy/targets.h>

namespace fieldscope {

bool cpu_has_fma() {
  static const bool has_fma = (hwy::SupportedTargets() & HWY_AVX2) != 0;
  return has_fma;
}

}  // namespace fieldscope
