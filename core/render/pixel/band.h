// The simplest kernel: a function object, called for each pixel of some rows. Only for work of small, bounded cost.
#pragma once

#include "core/math/colour.h"

namespace fieldscope {

template <class Body>
struct PixelBand {
  static constexpr int block_width = 32, block_height = 8;
  static constexpr int block_threads = block_width * block_height, blocks_per_multiprocessor = 0;

  Body body;
  int width, first_row, end_row;
};

struct ClearCanvas {
  Canvas canvas;
  Rgba colour;

  FS_INLINE void operator()(int x, int y) const { canvas.at(x, y) = colour; }
};

}  // namespace fieldscope
