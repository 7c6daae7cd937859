// The job of every plot kernel, interpreted or compiled.
#pragma once

#include "core/plot/pixel/pass.h"

namespace fieldscope {

template <class Real>
struct PlotLaunch {
  // Every plot kernel is held to these, so all its blocks are resident and any of them can resume another's.
  static constexpr int block_threads = 128, blocks_per_multiprocessor = 4;
  static constexpr int registers = 65536 / (block_threads * blocks_per_multiprocessor);

  PlotPass<Real> pass;
};

}  // namespace fieldscope
