#include "app/explore/pane.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

constexpr ImU32 rim_colour = IM_COL32(0, 0, 0, 170);

class Clipped {
 public:
  explicit Clipped(const Pane& pane) { draw_->PushClipRect(pane.corner, pane.end()); }
  Clipped(const Clipped&) = delete;
  ~Clipped() { draw_->PopClipRect(); }

  ImDrawList* operator->() const { return draw_; }

 private:
  ImDrawList* draw_ = ImGui::GetBackgroundDrawList();
};

// Shortens a segment to its part inside the picture, measuring from the nearer end so that a far one costs no digits.
// Returns false if there is none.
bool clip(PixelPoint& from, PixelPoint& to, Size size) {
  if (length_of(from) > length_of(to)) std::swap(from, to);
  constexpr double out_of_reach = 1e9;
  if (!(length_of(from) < out_of_reach)) return false;
  const glm::dvec2 way = to - from;
  double first = 0;
  double last = 1;
  const auto limit = [&](double start, double along, double extent) {
    if (along == 0) return start >= 0 && start <= extent;
    first = std::max(first, std::min(-start / along, (extent - start) / along));
    last = std::min(last, std::max(-start / along, (extent - start) / along));
    return first < last;
  };
  if (!limit(from.x, way.x, size.width) || !limit(from.y, way.y, size.height)) return false;
  to = from + last * way;
  from += first * way;
  return true;
}

}  // namespace

Pane picture_pane(const Workspace& workspace) {
  return {to_gui(workspace.corner), workspace.picture, workspace.scene.view};
}

ImVec2 Pane::on_screen(PixelPoint pixel) const { return to_gui(from_gui(corner) + pixel / pixel_density()); }

PixelPoint Pane::in_pixels(ImVec2 at) const { return (from_gui(at) - from_gui(corner)) * pixel_density(); }

PixelPoint Pane::nearest_inside(PixelPoint pixel, double margin) const {
  return glm::clamp(pixel, PixelPoint(margin), far_corner_of(size) - margin);
}

bool Pane::holds(PixelPoint pixel) const {
  return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= size.width && pixel.y <= size.height;
}

void Pane::line(std::span<const PixelPoint> points, ImU32 colour, float width, bool fades) const {
  constexpr float segments_to_half_strength = 24;
  const Clipped draw(*this);
  for (const bool is_rim : {true, false}) {
    for (size_t index = 1; index < points.size(); ++index) {
      PixelPoint from = points[index - 1];
      PixelPoint to = points[index];
      if (!clip(from, to, size)) continue;
      const float strength = fades ? 1 / (1 + float(index) / segments_to_half_strength) : 1;
      draw->AddLine(
          on_screen(from), on_screen(to),
          is_rim ? ImGui::GetColorU32(rim_colour, 0.7F * strength * strength) : ImGui::GetColorU32(colour, strength),
          (width + (is_rim ? 2.0F : 0.0F)) * look().scale);
    }
  }
}

void Pane::dot(PixelPoint pixel, float radius, ImU32 colour) const {
  if (!holds(pixel)) return;
  const Clipped draw(*this);
  draw->AddCircleFilled(on_screen(pixel), (radius + 1) * look().scale, rim_colour);
  draw->AddCircleFilled(on_screen(pixel), radius * look().scale, colour);
}

void Pane::ring(PixelPoint pixel, float radius) const {
  if (!holds(pixel)) return;
  const Clipped draw(*this);
  draw->AddCircle(on_screen(pixel), radius * look().scale, rim_colour, 0, 4 * look().scale);
  draw->AddCircle(on_screen(pixel), radius * look().scale, IM_COL32_WHITE, 0, 2 * look().scale);
}

void Pane::label(ImVec2 at, const std::string& text) const {
  const ImVec2 padding(px(8), px(4));
  const float margin = px(4);
  const float wrap = std::max(end().x - corner.x - 2 * (padding.x + margin), 1.0F);
  const ImVec2 words = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
  const ImVec2 plate(words.x + 2 * padding.x, words.y + 2 * padding.y);
  at = {std::round(std::max(corner.x + margin, std::min(at.x, end().x - margin - plate.x))),
        std::round(std::max(corner.y + margin, std::min(at.y, end().y - margin - plate.y)))};
  const Clipped draw(*this);
  draw->AddRectFilled(at, {at.x + plate.x, at.y + plate.y}, ImGui::GetColorU32(look().panel, 0.88F), px(5));
  draw->AddText(nullptr, 0, {at.x + padding.x, at.y + padding.y}, look().text, text.c_str(), nullptr, wrap);
}

}  // namespace fieldscope
