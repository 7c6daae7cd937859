// Lets a kernel stop at its launch budget by the GPU's own clock, so the bound holds on any card.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

class Deadline {
 public:
  // Make it first thing in a kernel whose blocks are all resident.
  __device__ explicit Deadline(u32 budget_ns) : end_(now() + budget_ns) {}

  // Lanes may disagree; vote before branching as a warp.
  __device__ bool has_passed() const { return static_cast<int>(now() - end_) >= 0; }

 private:
  // The low half of the nanosecond clock wraps every 4 s, far beyond any budget. Older cards tick about once a
  // microsecond, far within one.
  __device__ static u32 now() {
    u32 nanoseconds;
    asm volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(nanoseconds));
    return nanoseconds;
  }

  u32 end_;
};

}  // namespace fieldscope
