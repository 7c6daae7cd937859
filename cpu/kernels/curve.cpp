#include "core/curve/kernels.h"
#include "cpu/kernels/entry.h"

namespace fieldscope {

std::span<const CpuEntry> curve_entries() {
  static constexpr CpuEntry entries[] = {FS_CURVE_KERNELS(FS_CPU_ENTRY)};
  return entries;
}

}  // namespace fieldscope
