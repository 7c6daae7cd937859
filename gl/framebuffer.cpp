#include "gl/framebuffer.h"

#include <algorithm>

#include "gl/check.h"
#include "gl/object.h"

namespace fieldscope {

void finish_drawing(const char* last_call) {
  check_gl(last_call);
  FS_GL(glFinish);
}

std::vector<Rgba> capture(Size size, const std::function<void()>& draw) {
  const GlObject colour = GlObject::renderbuffer();
  FS_GL(glBindRenderbuffer, GL_RENDERBUFFER, colour.id());
  FS_GL(glRenderbufferStorage, GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
  const GlObject framebuffer = GlObject::framebuffer();  // Deleting it binds the window's again.
  FS_GL(glBindFramebuffer, GL_FRAMEBUFFER, framebuffer.id());
  FS_GL(glFramebufferRenderbuffer, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour.id());
  draw();

  std::vector<Rgba> pixels(size.pixels());
  FS_GL(glReadPixels, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  const Canvas canvas{pixels.data(), size.width, size.height};
  for (int row = 0; row < size.height / 2; ++row) {
    std::swap_ranges(&canvas.at(0, row), &canvas.at(0, row + 1), &canvas.at(0, size.height - 1 - row));
  }
  return pixels;
}

}  // namespace fieldscope
