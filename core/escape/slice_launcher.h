// Launches slices of some orbits, whatever their type.
#pragma once

#include <functional>

#include "core/escape/kernels.h"

namespace fieldscope {

using SliceLauncher = std::function<void(Backend&, const Slice&)>;

struct OrbitKernel {
  Kernel kernel;
  int blocks_per_multiprocessor = 0;
};

// Runs `generated` in place of the orbits' own kernel once it is ready. The two give the same bits, and it has at least
// as many lanes, so it can resume what the other parked.
template <class Orbits>
SliceLauncher make_launcher(const Orbits& orbits, const OrbitKernel& generated = {}) {
  return [=](Backend& backend, const Slice& slice) {
    const OrbitKernel chosen = generated.kernel.is_ready()
                                   ? generated
                                   : OrbitKernel{kernel_for<SliceJob<Orbits>>(), Orbits::blocks_per_multiprocessor};
    const LaunchShape shape{u32(backend.info().processors * chosen.blocks_per_multiprocessor), slice_block_threads};
    backend.launch(chosen.kernel, shape, SliceJob<Orbits>{slice, orbits});
  };
}

}  // namespace fieldscope
