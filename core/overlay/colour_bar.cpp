#include "core/overlay/colour_bar.h"

#include <algorithm>
#include <cmath>

#include "core/overlay/ticks.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

// In pixels at a display scale of 1.
constexpr float bar_width = 14, longest_bar = 220, shortest_bar = 70, tick_length = 4, tick_spacing = 26;
constexpr float padding = 10, corner_radius = 6;
constexpr float plate_opacity = 0.86F;

}  // namespace

Sprite make_plate(Size size, float display_scale, ThemeColours theme) {
  Sprite plate(size);
  plate.fill({0, 0, size.width, size.height}, faded(theme.background, plate_opacity), corner_radius * display_scale);
  return plate;
}

std::optional<DrawnColourBar> draw_colour_bar(const ColourBar& bar, Size picture, float display_scale,
                                              ThemeColours theme, Font& font) {
  const auto scaled = [&](float pixels) { return std::max(1, static_cast<int>(std::lround(pixels * display_scale))); };
  const int length = std::min(scaled(longest_bar), picture.height * 2 / 5);
  // Halves cannot overflow.
  const double middle = bar.range.low / 2 + bar.range.high / 2, half = bar.range.high / 2 - bar.range.low / 2;
  if (length < scaled(shortest_bar) || !(half > 0) || !std::isfinite(half)) return {};
  const Ticks ticks = make_ticks(Decimal::from_double(middle), std::log10(half) - std::log10(length / 2.0),
                                 scaled(tick_spacing), length / 2.0 + 0.01);

  const Box strip{scaled(padding), scaled(padding), scaled(bar_width), length};
  const int text_left = strip.x + strip.width + scaled(tick_length) + scaled(1);
  int text_width = 0;
  for (const Ticks::Label& label : ticks.labels) text_width = std::max(text_width, font.measure(label.text).width);
  const Size size{text_left + text_width + scaled(padding / 2), length + 2 * strip.y};
  if (size.width > picture.width / 5) return {};

  Sprite sprite = make_plate(size, display_scale, theme);
  const std::vector<Light> colours = sample_palette(find_palette(bar.palette), length);
  for (int row = 0; row < length; ++row)
    sprite.fill({strip.x, strip.y + row, strip.width, 1}, to_rgba(colours[length - 1 - row]));
  for (const Ticks::Label& label : ticks.labels) {
    const int row = strip.y + std::clamp(static_cast<int>(length / 2.0 - label.place), 0, length - scaled(1));
    sprite.fill({strip.x + strip.width, row, scaled(tick_length), scaled(1)}, theme.ink);
    font.draw(sprite, text_left, row - font.measure(label.text).height / 2 + scaled(1), label.text, theme.ink);
  }
  return DrawnColourBar{std::move(sprite), ticks.legend};
}

}  // namespace fieldscope
