#include "gl/texture.h"

#include "gl/check.h"

namespace fieldscope {

void load_texture(const GlObject& texture, const Rgba* pixels, Size size) {
  FS_GL(glBindTexture, GL_TEXTURE_2D, texture.id());
  FS_GL(glTexParameteri, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
    FS_GL(glTexParameteri, GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  }
  FS_GL(glTexImage2D, GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

}  // namespace fieldscope
