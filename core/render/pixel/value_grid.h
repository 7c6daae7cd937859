// A layer's values where they lie in back-end memory, in whatever form the layer keeps them.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

enum class ValueForm { floats, doubles, polar_cells, escape_samples, plot_cells };

struct ValueGrid {
  ValueForm form;
  int width, height;
  const void* data;

  // For floats and doubles.
  const void* imaginary = nullptr;
  const u8* missing = nullptr;
  double offset = 0, scale = 1;  // Floats are below 2 in size until these are applied.

  const void* tiles = nullptr;  // For plot cells.

  FS_INLINE bool is_complex() const { return imaginary != nullptr || form == ValueForm::polar_cells; }
};

}  // namespace fieldscope
