// What a back end provides through its driver or a library, and not through kernels of ours.
#pragma once

#include "core/scene/view.h"

namespace fieldscope {

// One channel of an image, in the form that the device samples fastest.
class ImageTexture {
 public:
  virtual ~ImageTexture() = default;

  virtual unsigned long long handle() const = 0;
};

struct FourierShape {
  Size size;
  bool is_complex = false, is_double = false;

  // Real values have symmetric waves, so only half are kept.
  int wave_columns() const { return is_complex ? size.width : size.width / 2 + 1; }
  bool operator==(const FourierShape&) const = default;
};

class FourierPlan {
 public:
  virtual ~FourierPlan() = default;

  // Forward and not normalised. Complex values may be transformed in place; real ones are left as they are.
  virtual void transform(const void* values, void* waves) = 0;
};

}  // namespace fieldscope
