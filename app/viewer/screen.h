// Takes the renderer's picture to the window: through interop if the driver agrees, and else by a copy.
#pragma once

#include <optional>
#include <string>

#include "core/picture/renderer.h"
#include "core/render/buffer.h"
#include "cuda/interop.h"
#include "gl/presenter.h"

namespace fieldscope {

class Screen {
 public:
  // A `copy_reason` that is not empty rules interop out from the start.
  Screen(Backend& backend, std::string gl_renderer, std::string copy_reason);

  enum class DrawnBy { presenter, gui };

  // `size` is the one that the renderer was given.
  void paint(Renderer& renderer, Size size, DrawnBy drawer = DrawnBy::presenter);

  const Presenter& presenter() const { return presenter_; }
  const char* method() const { return copy_reason_.empty() ? "interop" : "copy"; }
  const std::string& copy_reason() const { return copy_reason_; }
  const std::string& gl_renderer() const { return gl_renderer_; }

 private:
  struct SharedPixels {
    SharedPixels(Backend& backend, Size picture)
        : size(picture), buffer(make_pixel_buffer(size)), registration(backend, buffer.id()) {}

    Size size;
    GlObject buffer;
    RegisteredGlBuffer registration;
  };

  void try_to_share(Size size);

  Backend* backend_;
  std::string gl_renderer_, copy_reason_;
  Presenter presenter_;
  std::optional<SharedPixels> shared_;
  Buffer<Rgba> painted_, staged_;  // For the copy.
};

}  // namespace fieldscope
