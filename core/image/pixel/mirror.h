// Places in an image whose edges mirror about the centres of the outermost pixels: ... 2 1 | 0 1 2 3 | 2 1 ...
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

// A coordinate, as the pixel at or before it and the share of the way to the next.
struct TexelPlace {
  int cell;
  float fraction;

  FS_INLINE int nearest() const { return cell + (fraction >= 0.5F); }
};

FS_INLINE int mirrored_index(int index, int count) {
  if (u32(index) < u32(count)) return index;
  const int period = greater(2 * count - 2, 1), turned = (index < 0 ? -index : index) % period;
  return turned < count ? turned : period - turned;
}

// `coordinate` must be finite.
template <class Real>
FS_INLINE TexelPlace mirrored_place(Real coordinate, int count) {
  const Real last = Real(count - 1);
  Real folded = fabs(coordinate);
  if (folded > last) folded = count == 1 ? 0 : last - fabs(fmod(folded, 2 * last) - last);
  return {int(folded), float(folded - floor(folded))};
}

}  // namespace fieldscope
