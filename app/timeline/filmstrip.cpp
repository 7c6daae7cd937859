#include "app/timeline/filmstrip.h"

#include <cmath>

#include "app/teach/cards.h"
#include "app/ui/look.h"
#include "core/base/error.h"
#include "core/files/tracks.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// Where a track's curve has no point, the scene stands as it is.
Scene moment_of(const Scene& scene, double time) {
  try {
    return scene_at_time(scene, time);
  } catch (const BadInput&) {
    return scene;
  }
}

// The same wherever the playhead is, and however far colours have cycled.
Scene first_moment_of(const Scene& scene) {
  Scene first = moment_of(scene, 0);
  for (FractalLayer* fractal : layers_of<FractalLayer>(first)) {
    if (fractal->colouring.cycle_speed != 0) fractal->colouring.offset = 0;
  }
  return first;
}

void replace_ordered(std::unique_ptr<Scene>& scene, std::unique_ptr<Scene> other, ThumbnailOrders& orders) {
  orders.ready.erase(scene.get());
  scene = std::move(other);
}

}  // namespace

void Filmstrip::clear(ThumbnailOrders& orders) {
  for (Frame& frame : frames_) {
    for (const auto* scene : {&frame.shown, &frame.coming}) {
      orders.ready.erase(scene->get());
      std::erase(orders.wanted, scene->get());
    }
  }
  *this = {};
}

void Filmstrip::order(ThumbnailOrders& orders, size_t count) {
  for (; frames_.size() > count; frames_.pop_back()) {
    replace_ordered(frames_.back().shown, nullptr, orders);
    replace_ordered(frames_.back().coming, nullptr, orders);
  }
  frames_.resize(count);
  for (size_t index = 0; index < count; ++index) {
    Frame& frame = frames_[index];
    auto scene = std::make_unique<Scene>(moment_of(*ordered_, seconds_ * (double(index) + 0.5) / double(count)));
    scene->timeline = {};
    if (frame.shown && *frame.shown == *scene) scene.reset();
    replace_ordered(frame.coming, std::move(scene), orders);
  }
}

void Filmstrip::draw(Workspace& workspace, ImVec2 corner, ImVec2 size, double seconds) {
  ThumbnailOrders& orders = workspace.teaching.thumbnails;
  const ImVec2 whole(std::round(size.y * usual_card_aspect), size.y);
  const auto count = static_cast<size_t>(std::ceil(size.x / whole.x));
  const Scene first = first_moment_of(workspace.scene);
  // Pictures of a scene that is still changing would only slow the main one.
  const bool is_still = std::exchange(seen_, first) == first && !ImGui::IsAnyMouseDown();
  if (!ordered_ || (is_still && (ordered_ != first || seconds != seconds_ || count != frames_.size()))) {
    ordered_ = first;
    seconds_ = seconds;
    order(orders, count);
  }
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (size_t index = 0; index < frames_.size(); ++index) {
    Frame& frame = frames_[index];
    if (frame.coming && thumbnail_of(orders, frame.coming.get(), whole)) {
      std::erase(orders.wanted, frame.shown.get());
      replace_ordered(frame.shown, std::move(frame.coming), orders);
    }
    const auto edge = [&](size_t at) { return std::round(corner.x + size.x * float(at) / float(frames_.size())); };
    const ImVec2 from(edge(index), corner.y), to(edge(index + 1) - px(1), corner.y + size.y);
    const float cut = std::max(0.0F, 1 - (to.x - from.x) / whole.x) / 2;
    const std::optional<unsigned> texture = frame.shown ? thumbnail_of(orders, frame.shown.get(), whole) : std::nullopt;
    if (texture > 0U) {
      draw.AddImage(ImTextureID(*texture), from, to, {cut, 0}, {1 - cut, 1});
    } else {
      draw.AddRectFilled(from, to, look().well);
    }
  }
}

}  // namespace fieldscope
