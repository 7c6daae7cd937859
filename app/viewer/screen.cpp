#include "app/viewer/screen.h"

#include <cstdio>

#include "core/base/error.h"

namespace fieldscope {

Screen::Screen(Backend& backend, std::string gl_renderer, std::string copy_reason)
    : backend_(&backend),
      gl_renderer_(std::move(gl_renderer)),
      copy_reason_(std::move(copy_reason)),
      painted_(backend),
      staged_(backend, 0, Memory::staging) {}

// Nothing foretells whether interop works, so it is simply tried.
void Screen::try_to_share(Size size) {
  try {
    shared_.emplace(*backend_, size);
  } catch (const MissingCapability& refusal) {
    copy_reason_ = std::string(refusal.what()) + ". OpenGL runs on " + gl_renderer_ + " and CUDA on " +
                   backend_->info().device +
                   ". On a laptop, try __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia";
    std::fprintf(stderr, "fieldscope: copying each frame, because %s\n", copy_reason_.c_str());
  }
}

void Screen::paint(Renderer& renderer, Size size, DrawnBy drawer) {
  if (copy_reason_.empty() && (!shared_ || shared_->size != size)) try_to_share(size);
  if (shared_) {
    shared_->registration.write([&](Rgba* pixels) { renderer.paint({pixels, size.width, size.height}); });
    drawer == DrawnBy::gui ? presenter_.load(shared_->buffer, size) : presenter_.attach(shared_->buffer, size);
    return;
  }
  painted_.resize(size.pixels());
  staged_.resize(size.pixels());
  renderer.paint({painted_.data(), size.width, size.height});
  backend_->download(staged_.data(), painted_.data(), size.pixels() * sizeof(Rgba));
  backend_->finish();
  presenter_.load(staged_.data(), size);
}

}  // namespace fieldscope
