#include "app/teach/thumbnails.h"

#include <utility>

#include "app/common/scene_formulas.h"
#include "gl/texture.h"

namespace fieldscope {
namespace {

// Lines are as thick, for the picture's size, as they would be in a window this high.
constexpr float pretended_height = 260;

// Then a picture is taken as it stands, so that one slow scene does not hold up the rest.
constexpr double patience_ms = 10'000;

// A spectrum's reach depends on the picture's size, so it is drawn as large as in a window, and its middle is cut out.
constexpr Size spectrum_whole{640, 640}, spectrum_middle{416, 260};

std::vector<Rgba> middle_of(const std::vector<Rgba>& pixels, Size whole, Size middle) {
  std::vector<Rgba> cut;
  for (int row = (whole.height - middle.height) / 2; cut.size() < middle.pixels(); ++row) {
    const auto first = pixels.begin() + std::ptrdiff_t(row) * whole.width + (whole.width - middle.width) / 2;
    cut.insert(cut.end(), first, first + middle.width);
  }
  return cut;
}

}  // namespace

void Thumbnails::work(ThumbnailOrders& orders, double wall_ms) {
  std::erase_if(textures_, [&](const auto& entry) { return !orders.ready.contains(entry.first); });
  if (orders.wanted.empty()) return renderer_.reset();
  if (!renderer_) renderer_.emplace(*backend_);
  const Stopwatch clock;
  for (const Scene* wanted : orders.wanted) {
    Scene scene = without_blank_layers(*wanted);
    scene.axes = false;  // Their labels could not be read.
    scene.spectrum.alone = true;
    const bool is_spectrum = scene.spectrum.transforms > 0;
    const Size whole = is_spectrum ? spectrum_whole : orders.size, kept = is_spectrum ? spectrum_middle : orders.size;
    try {
      renderer_->show(scene, whole, {.display_scale = is_spectrum ? 0.5F : float(whole.height) / pretended_height});
    } catch (const BadInput&) {
      orders.ready[wanted] = {0, orders.size};
      continue;
    }
    renderer_->work(wall_ms - clock.elapsed_ms());
    if (std::exchange(current_, wanted) != wanted) since_begun_ = {};
    if (!renderer_->is_finished() && since_begun_.elapsed_ms() < patience_ms) return;
    current_ = nullptr;
    auto texture = textures_.find(wanted);
    if (texture == textures_.end()) texture = textures_.emplace(wanted, GlObject::texture()).first;
    load_texture(texture->second, middle_of(renderer_->picture(), whole, kept).data(), kept);
    orders.ready[wanted] = {texture->second.id(), orders.size};
    if (clock.elapsed_ms() >= wall_ms) return;
  }
}

}  // namespace fieldscope
