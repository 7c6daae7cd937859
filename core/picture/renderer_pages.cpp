// The Renderer's pictures for exports: without a background, and as paths.
#include <algorithm>

#include "core/analysis/analysis.h"
#include "core/overlay/overlay.h"
#include "core/picture/renderer.h"
#include "core/render/kernels.h"

namespace fieldscope {

void Renderer::use_matte(std::optional<Rgba> matte) {
  if (scene_.figure.background != Ground::transparent) return;
  const std::optional<Whole> whole = whole_;
  Scene scene = whole ? whole->scene : scene_;
  scene.figure.matte = matte;
  const RenderOptions options = options_;
  whole ? show_part(scene, whole->size, whole->part, options) : show(scene, size_, options);
  finish();
}

std::vector<Rgba> Renderer::lifted(const std::function<void(Canvas)>& draw) {
  const Buffer<Rgba> pixels(*backend_, size_.pixels());
  const auto over = [&](u8 level) {
    const Canvas canvas{pixels.data(), size_.width, size_.height};
    use_matte(Rgba{level, level, level, 255});
    clear(*backend_, canvas, {level, level, level, 255});
    draw(canvas);
    return pixels.read();
  };
  std::vector<Rgba> ink = over(0);
  std::ranges::transform(ink, over(255), ink.begin(), [](Rgba black, Rgba white) {
    const int shows_through = std::max(std::min({white.r - black.r, white.g - black.g, white.b - black.b}), 0);
    black.a = u8(255 - shows_through);
    return black;
  });
  use_matte(std::nullopt);
  return ink;
}

std::vector<Rgba> Renderer::cutout() {
  std::vector<Rgba> pixels = lifted([&](Canvas canvas) { paint(canvas); });
  std::ranges::transform(pixels, pixels.begin(), unpremultiplied);
  return pixels;
}

Page Renderer::page(std::vector<size_t>& become_images) {
  const Box whole{0, 0, size_.width, size_.height};
  Page page{.size = size_, .area = whole};
  if (scene_.figure.background != Ground::transparent) page.background = theme_colours(scene_).background;
  if (analysis_->has_pane()) {
    page.within.emplace_back(Page::Image{whole, lifted([&](Canvas canvas) { paint(canvas); })});
    return page;
  }
  constexpr Rgba nothing{0, 0, 0, 0};
  // Showing a scene moves the slots, so they are known by their indices.
  const auto image_of = [&](size_t index) {
    return Page::Image{whole, lifted([&](Canvas canvas) { slots_[index].renderer->paint(canvas); })};
  };
  const size_t ground = backdrop_slot() != nullptr ? size_t(backdrop_slot() - slots_.data()) : slots_.size();
  if (ground < slots_.size()) page.within.emplace_back(image_of(ground));
  use_matte(nothing);
  overlay_->use_bar(colour_bar());
  overlay_->add_to(page);
  for (size_t index = 0; index < slots_.size(); ++index) {
    if (!slots_[index].shown || index == ground) continue;
    use_matte(nothing);
    if (std::optional<Drawing> drawing = slots_[index].renderer->drawing()) {
      page.within.emplace_back(*std::move(drawing));
    } else {
      page.within.emplace_back(image_of(index));
      become_images.push_back(index);
    }
  }
  use_matte(std::nullopt);
  return page;
}

}  // namespace fieldscope
