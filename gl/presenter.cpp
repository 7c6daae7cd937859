#include "gl/presenter.h"

#include "gl/check.h"
#include "gl/program.h"

namespace fieldscope {
namespace {

struct BoundPixelBuffer {
  explicit BoundPixelBuffer(GLuint id) { FS_GL(glBindBuffer, GL_PIXEL_UNPACK_BUFFER, id); }
  BoundPixelBuffer(const BoundPixelBuffer&) = delete;
  ~BoundPixelBuffer() { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); }
};

}  // namespace

GlObject make_pixel_buffer(Size size) {
  GlObject buffer = GlObject::buffer();
  const BoundPixelBuffer bound(buffer.id());
  FS_GL(glBufferData, GL_PIXEL_UNPACK_BUFFER, size.pixels() * sizeof(Rgba), nullptr, GL_DYNAMIC_COPY);
  return buffer;
}

Presenter::Presenter()
    : program_(build_program("picture")),
      vertex_array_(GlObject::vertex_array()),
      texture_(GlObject::texture()),
      buffer_texture_(GlObject::texture()) {
  FS_GL(glGetIntegerv, GL_MAX_TEXTURE_SIZE, &max_side_);
  FS_GL(glGetIntegerv, GL_MAX_TEXTURE_BUFFER_SIZE, &max_buffer_pixels_);
  FS_GL(glUseProgram, program_.id());
  FS_GL(glUniform1i, glGetUniformLocation(program_.id(), "pixels"), 1);
  size_uniform_ = glGetUniformLocation(program_.id(), "pixels_size");
  FS_GL(glBindTexture, GL_TEXTURE_2D, texture_.id());
  FS_GL(glTexParameteri, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  FS_GL(glTexParameteri, GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Size Presenter::fit(Size wanted) const {
  const double scale = lesser(1.0, double(max_side_) / greater(wanted.width, wanted.height));
  return {greater(int(wanted.width * scale), 1), greater(int(wanted.height * scale), 1)};
}

void Presenter::load(const GlObject& pixel_buffer, Size size) { upload(pixel_buffer.id(), nullptr, size); }

void Presenter::load(const Rgba* host_pixels, Size size) { upload(0, host_pixels, size); }

void Presenter::attach(const GlObject& pixel_buffer, Size size) {
  if (size.pixels() > size_t(max_buffer_pixels_)) return load(pixel_buffer, size);
  FS_GL(glBindTexture, GL_TEXTURE_BUFFER, buffer_texture_.id());
  FS_GL(glTexBuffer, GL_TEXTURE_BUFFER, GL_RGBA8, pixel_buffer.id());
  attached_size_ = size;
}

void Presenter::upload(unsigned pixel_buffer, const Rgba* pixels, Size size) {
  attached_size_ = {0, 0};
  FS_GL(glBindTexture, GL_TEXTURE_2D, texture_.id());
  if (size != size_) {
    FS_GL(glTexImage2D, GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    size_ = size;
  }
  const BoundPixelBuffer bound(pixel_buffer);
  FS_GL(glTexSubImage2D, GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void Presenter::draw(int left, int bottom, Size size) const {
  FS_GL(glViewport, left, bottom, size.width, size.height);
  FS_GL(glUseProgram, program_.id());
  FS_GL(glUniform2i, size_uniform_, attached_size_.width, attached_size_.height);
  FS_GL(glActiveTexture, GL_TEXTURE1);
  FS_GL(glBindTexture, GL_TEXTURE_BUFFER, buffer_texture_.id());
  FS_GL(glActiveTexture, GL_TEXTURE0);
  FS_GL(glBindVertexArray, vertex_array_.id());
  FS_GL(glBindTexture, GL_TEXTURE_2D, texture_.id());
  FS_GL(glDrawArrays, GL_TRIANGLES, 0, 3);
}

}  // namespace fieldscope
