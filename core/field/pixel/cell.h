// What is kept for each pixel of a field, so that colours can change without computing again.
#pragma once

#include "core/render/pixel/domain_colour.h"

namespace fieldscope {

// A double or a PolarValue; NaN in either means undefined.
struct Cell {
  static constexpr u8 pending_byte = 0xFF;  // Filling a cell with it gives a NaN that is never stored.

  u64 bits;

  FS_INLINE bool is_pending() const { return bits == ~u64{0}; }
  FS_INLINE double real() const { return bit_cast<double>(bits); }
  FS_INLINE PolarValue polar() const { return bit_cast<PolarValue>(bits); }
};

// Samples spread over the whole picture and computed first. They give the automatic range, and stand in for pixels
// that are still to come.
constexpr int survey_side = 128;
constexpr u32 survey_size = survey_side * survey_side;

}  // namespace fieldscope
