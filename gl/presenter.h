// Draws the picture into the window, from a texture or straight from a pixel buffer.
#pragma once

#include "core/math/colour.h"
#include "core/scene/view.h"
#include "gl/object.h"

namespace fieldscope {

// GPU memory for one picture, which CUDA can be given to write.
GlObject make_pixel_buffer(Size size);

class Presenter {
 public:
  Presenter();

  // The largest picture of at most `wanted` that a texture can hold.
  Size fit(Size wanted) const;

  // Neither leaves a pixel buffer bound, which would spoil Dear ImGui's own uploads.
  void load(const GlObject& pixel_buffer, Size size);
  void load(const Rgba* host_pixels, Size size);
  // Spares the copy into the texture, a sixth of a frame at 3840x2160, but leaves texture() as it was.
  void attach(const GlObject& pixel_buffer, Size size);

  // Into the rectangle whose lower left corner is that many pixels from the framebuffer's.
  void draw(int left, int bottom, Size size) const;
  // For Dear ImGui to draw instead.
  unsigned texture() const { return texture_.id(); }

 private:
  void upload(unsigned pixel_buffer, const Rgba* pixels, Size size);

  GlObject program_, vertex_array_, texture_, buffer_texture_;
  Size size_;
  Size attached_size_{0, 0};
  int max_side_ = 0, max_buffer_pixels_ = 0, size_uniform_ = 0;
};

}  // namespace fieldscope
