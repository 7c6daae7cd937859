#include "gl/object.h"

#include "gl/check.h"

namespace fieldscope {
namespace {

GLuint generated(PFNGLGENBUFFERSPROC generate, const char* call) {
  GLuint id = 0;
  generate(1, &id);
  check_gl(call);
  return id;
}

}  // namespace

GlObject GlObject::buffer() {
  return {generated(glGenBuffers, "glGenBuffers"), [](GLuint id) { glDeleteBuffers(1, &id); }};
}

GlObject GlObject::texture() {
  return {generated(glGenTextures, "glGenTextures"), [](GLuint id) { glDeleteTextures(1, &id); }};
}

GlObject GlObject::vertex_array() {
  return {generated(glGenVertexArrays, "glGenVertexArrays"), [](GLuint id) { glDeleteVertexArrays(1, &id); }};
}

GlObject GlObject::framebuffer() {
  return {generated(glGenFramebuffers, "glGenFramebuffers"), [](GLuint id) { glDeleteFramebuffers(1, &id); }};
}

GlObject GlObject::renderbuffer() {
  return {generated(glGenRenderbuffers, "glGenRenderbuffers"), [](GLuint id) { glDeleteRenderbuffers(1, &id); }};
}

GlObject GlObject::shader(unsigned stage) {
  GlObject shader(glCreateShader(stage), glDeleteShader);
  check_gl("glCreateShader");
  return shader;
}

GlObject GlObject::program() {
  GlObject program(glCreateProgram(), glDeleteProgram);
  check_gl("glCreateProgram");
  return program;
}

}  // namespace fieldscope
