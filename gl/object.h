// Owns the name of one OpenGL object.
#pragma once

#include <utility>

namespace fieldscope {

// The context must outlive it.
class GlObject {
 public:
  static GlObject buffer();
  static GlObject texture();
  static GlObject vertex_array();
  static GlObject framebuffer();
  static GlObject renderbuffer();
  static GlObject shader(unsigned stage);
  static GlObject program();

  GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)), destroy_(other.destroy_) {}
  ~GlObject() { destroy_(id_); }  // OpenGL ignores the name 0.

  unsigned id() const { return id_; }

 private:
  GlObject(unsigned id, void (*destroy)(unsigned)) : id_(id), destroy_(destroy) {}

  unsigned id_;
  void (*destroy_)(unsigned);
};

}  // namespace fieldscope
