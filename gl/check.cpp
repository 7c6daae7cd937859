#include "gl/check.h"

#include <array>
#include <string>

#include "core/base/error.h"

namespace fieldscope {
namespace {

std::string error_name(GLenum error) {
  constexpr GLenum context_lost = 0x0507;  // OpenGL 3.3 has no name for it.
  switch (error) {
    case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
    case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
    case context_lost: return "GL_CONTEXT_LOST";
    default: return "GL error " + std::to_string(error);
  }
}

}  // namespace

void keep_gl_error_messages() {
  if (GLAD_GL_KHR_debug == 0) return;
  FS_GL(glDebugMessageControl, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
  FS_GL(glDebugMessageControl, GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, nullptr, GL_TRUE);
  FS_GL(glEnable, GL_DEBUG_OUTPUT);
}

void check_gl(std::string_view call) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  std::array<char, 4096> words{};
  if (GLAD_GL_KHR_debug != 0) {
    glGetDebugMessageLog(1, words.size(), nullptr, nullptr, nullptr, nullptr, nullptr, words.data());
  }
  throw DeviceError(std::string(call) + " failed: " + words.data() + " (" + error_name(error) + ")");
}

}  // namespace fieldscope
