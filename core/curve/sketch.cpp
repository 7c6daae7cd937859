#include "core/curve/sketch.h"

#include <algorithm>
#include <glm/common.hpp>

#include "core/render/dashes.h"

namespace fieldscope {

float SketchOrder::line_width() const {
  constexpr float widest = 64;
  return std::min(style.line_width * scale, widest);
}

std::vector<float> SketchOrder::dashes() const {
  if (style.line_style == LineStyle::solid) return {};
  const auto [period, share] = dash_rhythm(style.line_style, line_width());
  return {period * share, period * (1 - share)};
}

void LayerSketch::add_stroke(Paths paths, Rgba colour, float width, std::vector<float> dashes, bool counts) {
  if (paths.empty()) return;
  if (counts) counted.push_back(drawing.marks.size());
  drawing.marks.emplace_back(Drawing::Stroke{std::move(paths), colour, width, std::move(dashes)});
}

void LayerSketch::warn(const std::string& sentence) {
  if (warning.find(sentence) == std::string::npos) warning += (warning.empty() ? "" : " ") + sentence;
}

Drawing::Label placed_label(Typeset text, PixelPoint place, glm::dvec2 side, double gap, const SketchOrder& order) {
  constexpr float rim_width = 2, rim_opacity = 0.85F;
  const glm::dvec2 half{text.width / 2, text.height() / 2};
  PixelPoint middle = place;
  if (const double longer = std::max(std::abs(side.x), std::abs(side.y)); longer > 0)
    middle += side * (gap / length_of(side)) + glm::clamp(side * (1.5 / longer), -1.0, 1.0) * half;
  if (order.map.holds(place)) {
    const glm::dvec2 room = half + double(rim_width * order.scale);
    middle = glm::max(glm::min(middle, far_corner_of(order.map.size()) - room), room);
  }
  const PixelPoint pen = glm::round(middle - half + glm::dvec2(0, text.ascent));
  return {pen, std::move(text), order.style.colour, with_opacity(order.background, rim_opacity),
          rim_width * order.scale};
}

}  // namespace fieldscope
