// What a back end runs to sample images.
#pragma once

#include <memory>
#include <span>
#include <variant>

#include "core/image/pixel/paint.h"
#include "core/scene/view.h"

namespace fieldscope {

class ImageTexture {
 public:
  virtual ~ImageTexture() = default;

  virtual Texels texels() const = 0;
};

// Each is called for every (x, y) of its width() and height().
using ImagePass = std::variant<PaintImage, ResampleImage>;

class ImageKernels {
 public:
  virtual ~ImageKernels() = default;

  // `texels` must outlive the texture.
  virtual std::unique_ptr<ImageTexture> make_texture(std::span<const float> texels, Size size) = 0;

  virtual void run(const ImagePass& pass) = 0;
};

}  // namespace fieldscope
