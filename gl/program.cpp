#include "gl/program.h"

#include <array>

#include "core/base/embedded_file.h"
#include "core/base/error.h"
#include "gl/check.h"

namespace fieldscope {

std::span<const EmbeddedFile> embedded_shaders();

namespace {

void require(GLuint id, GLenum status, PFNGLGETSHADERIVPROC query, PFNGLGETSHADERINFOLOGPROC read_log,
             const std::string& call) {
  GLint succeeded = 0;
  query(id, status, &succeeded);
  if (succeeded != 0) return;
  std::array<char, 4096> log{};
  read_log(id, log.size(), nullptr, log.data());
  throw DeviceError(call + " failed: " + log.data());
}

void attach(const GlObject& program, GLenum stage, const std::string& file) {
  const GlObject shader = GlObject::shader(stage);
  const char* source = find_embedded(embedded_shaders(), file).begin();
  FS_GL(glShaderSource, shader.id(), 1, &source, nullptr);
  FS_GL(glCompileShader, shader.id());
  require(shader.id(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, "glCompileShader for " + file);
  FS_GL(glAttachShader, program.id(), shader.id());
}

}  // namespace

GlObject build_program(const std::string& name) {
  GlObject program = GlObject::program();
  attach(program, GL_VERTEX_SHADER, name + ".vert");
  attach(program, GL_FRAGMENT_SHADER, name + ".frag");
  FS_GL(glLinkProgram, program.id());
  require(program.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, "glLinkProgram for " + name);
  return program;
}

}  // namespace fieldscope
