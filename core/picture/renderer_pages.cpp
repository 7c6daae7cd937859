// The Renderer's pictures for exports: with 16 bits, without a background, and as paths.
#include <algorithm>
#include <format>
#include <limits>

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

template <class Pixel>
std::vector<Pixel> Renderer::lifted(const std::function<void(Canvas)>& draw) {
  constexpr bool is_deep = std::is_same_v<Pixel, DeepRgba>;
  using Level = decltype(Pixel::a);
  OwnedCanvas memory(*backend_);
  const auto over = [&](u8 level) {
    const Canvas canvas = memory.sized(size_, is_deep);
    use_matte(Rgba{level, level, level, 255});
    clear(*backend_, canvas, {level, level, level, 255});
    draw(canvas);
    if constexpr (is_deep) {
      return memory.read_deep();
    } else {
      return memory.read();
    }
  };
  std::vector<Pixel> ink = over(0);
  std::ranges::transform(ink, over(255), ink.begin(), [](Pixel black, Pixel white) {
    const int shows_through = std::max(std::min({white.r - black.r, white.g - black.g, white.b - black.b}), 0);
    black.a = Level(std::numeric_limits<Level>::max() - shows_through);
    return black;
  });
  use_matte(std::nullopt);
  return ink;
}

template <class Pixel>
std::vector<Pixel> Renderer::cutout() {
  std::vector<Pixel> pixels = lifted<Pixel>([&](Canvas canvas) { paint(canvas); });
  std::ranges::transform(pixels, pixels.begin(), unpremultiplied<Pixel>);
  return pixels;
}
template std::vector<Rgba> Renderer::cutout();
template std::vector<DeepRgba> Renderer::cutout();

std::vector<DeepRgba> Renderer::deep_picture() {
  OwnedCanvas memory(*backend_);
  paint(memory.sized(size_, true));
  return memory.read_deep();
}

Page Renderer::page(std::vector<std::string>& notices) {
  const Box whole{0, 0, size_.width, size_.height};
  Page page{.size = size_, .area = whole};
  if (scene_.figure.background != Ground::transparent) page.background = theme_colours(scene_).background;
  const auto add_image = [&](const std::function<void(Canvas)>& draw) {
    page.within.emplace_back(Page::Image{whole, lifted<Rgba>(draw)});
  };
  if (analysis_->has_pane()) {
    add_image([&](Canvas canvas) { paint(canvas); });
    return page;
  }
  const Stack stack = shown_stack();
  const auto add_base = [&] {
    add_image([&](Canvas canvas) {
      stack.ground != nullptr ? stack.ground->paint(canvas) : compositor_.paint_group(stack.group, canvas);
    });
  };
  constexpr Rgba nothing{0, 0, 0, 0};
  if (stack.fills) add_base();
  use_matte(nothing);
  overlay_->use_bar(colour_bar());
  overlay_->add_to(page);
  if (!stack.fills && !stack.group.empty()) add_base();
  for (const StackedLayer& layer : stack.group) {
    if (!layer.renderer->is_opaque())
      notices.push_back(std::format("Layer {} takes part in blending, and is embedded as an image.", layer.index + 1));
  }
  for (const StackedLayer& layer : stack.ink) {
    use_matte(nothing);
    if (std::optional<Drawing> drawing = layer.renderer->drawing()) {
      drawing->opacity = layer.opacity;
      page.within.emplace_back(*std::move(drawing));
    } else {
      add_image([&](Canvas canvas) { compositor_.paint(layer, canvas); });
      notices.push_back(
          std::format("Layer {} has too much fine detail for paths, and is embedded as an image.", layer.index + 1));
    }
  }
  use_matte(std::nullopt);
  return page;
}

}  // namespace fieldscope
