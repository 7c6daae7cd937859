// Compresses pictures for web pages, as well as a given number of bytes allows.
#pragma once

#include <span>
#include <string>

#include "core/math/colour.h"
#include "core/scene/view.h"

namespace fieldscope {

// For a run of similar pictures. It starts without loss, and once a picture has needed a lower quality, or fewer
// pixels, the later ones start from there.
class WebpEncoder {
 public:
  // Opaque, with row 0 on top.
  std::string encode(std::span<const Rgba> pixels, Size size, size_t most_bytes);
  bool has_shrunk() const;

 private:
  size_t thrift_ = 0;
};

}  // namespace fieldscope
