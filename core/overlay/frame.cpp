#include "core/overlay/frame.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

// In pixels at a display scale of 1.
constexpr float room_above = 14, room_right = 24, room_for_bar = 92, room_below = 32, room_left = 72,
                room_for_title = 24;
constexpr float least_area_side = 100;
// The gap below keeps the labels at a corner clear of each other, and of a colour bar.
constexpr float gap_below = 10, gap_left = 7;

bool is_square_on(const View& view) {
  return std::fmod(view.rotation_degrees, 360) == 0 && view.transform[0].y == 0 && view.transform[1].x == 0;
}

}  // namespace

FigureArea figure_area(const Scene& scene, Size size, float display_scale, bool has_colour_bar) {
  const Figure& figure = scene.figure;
  const auto scaled = [&](float pixels) { return int(std::lround(pixels * display_scale)); };
  const bool is_framed = figure.frame && scene.axes && is_square_on(scene.view);
  const bool has_bar_beside = has_colour_bar && figure.colour_bar == ColourBarPlace::beside;
  Box box{0, 0, size.width, size.height};
  if (is_framed) {
    box.x = scaled(room_left + (figure.y.title.empty() ? 0 : room_for_title));
    box.y = scaled(room_above);
    box.height -= box.y + scaled(room_below + (figure.x.title.empty() ? 0 : room_for_title));
  }
  box.width -= box.x + scaled(has_bar_beside ? room_for_bar : is_framed ? room_right : 0);
  if (scene.spectrum.transforms > 0 || std::min(box.width, box.height) < scaled(least_area_side))
    return {{0, 0, size.width, size.height}};
  return {box, is_framed, has_bar_beside};
}

std::array<std::vector<PlacedLabel>, 2> place_frame_labels(const Axes& axes, Box area, Size size, float display_scale,
                                                           Font& font, std::vector<Box> taken) {
  const auto below = int(std::lround(gap_below * display_scale)), left = int(gap_left * display_scale);
  const PixelPoint low(area.x, area.y), high = low + PixelPoint(area.width, area.height);
  std::array<std::vector<PlacedLabel>, 2> placed;
  for (const int index : {0, 1}) {
    for (const auto& [place, text] : axes.at(index).ticks.labels) {
      const double at = middle_of(size)[index] + axes.at(index).direction[index] * place;
      if (at < low[index] - 0.5 || at > high[index] + 0.5) continue;
      const auto [width, height] = font.measure(text);
      const Box box = index == 0 ? Box{int(std::lround(at - width / 2.0)), area.y + area.height + below, width, height}
                                 : Box{area.x - left - width, int(std::lround(at - height / 2.0)), width, height};
      if (!box.lies_within(size) || std::ranges::any_of(taken, [&](const Box& other) { return box.overlaps(other); }))
        continue;
      taken.push_back(box);
      placed.at(index).push_back({box, text});
    }
  }
  return placed;
}

}  // namespace fieldscope
