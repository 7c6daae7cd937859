#include "core/overlay/colour_bar.h"

#include <algorithm>
#include <cmath>

#include "core/overlay/ticks.h"
#include "core/render/hue_wheel.h"
#include "core/render/pixel/domain_colour.h"

namespace fieldscope {
namespace {

// In pixels at a display scale of 1.
constexpr float bar_width = 14, longest_bar = 220, shortest_bar = 70, tick_length = 4, tick_spacing = 26;
constexpr float bar_padding = 10, plate_rounding = 6, bar_heading = 24, between_bars = 12;
constexpr float plate_opacity = 0.86F;

class BarBuilder {
 public:
  BarBuilder(float display_scale, Font& font) : scale_(display_scale), font_(font) {}

  int scaled(float pixels) const { return std::max(1, static_cast<int>(std::lround(pixels * scale_))); }

  std::optional<ColourBarLayout> build(const ColourBar& bar, int length) {
    // Halves cannot overflow.
    const double middle = bar.range.low / 2 + bar.range.high / 2, half = bar.range.high / 2 - bar.range.low / 2;
    if (length < scaled(shortest_bar) || (!bar.is_complex && (!(half > 0) || !std::isfinite(half)))) return {};
    layout_.size.height = length + 2 * scaled(bar_padding);
    if (bar.is_complex) {
      add_complex_key(*hues_for(&find_palette(bar.palette)), length);
    } else {
      const Ticks ticks = make_ticks(Decimal::from_double(middle), std::log10(half) - std::log10(length / 2.0),
                                     std::max(scaled(tick_spacing), length / 10), length / 2.0 + 0.01);
      add_strip(scaled(bar_padding), sample_palette(find_palette(bar.palette), length), ticks.labels);
      layout_.legend = ticks.legend;
    }
    return std::move(layout_);
  }

 private:
  void add_label(int left, int middle, const std::string& text) {
    const Size size = font_.measure(text);
    layout_.labels.push_back({{left, middle - size.height / 2 + scaled(1), size.width, size.height}, text});
    layout_.size.width = std::max(layout_.size.width, left + size.width + scaled(bar_padding / 2));
  }

  // The colours go upward, and so do the labels' places, from the strip's middle.
  void add_strip(int top, const std::vector<Light>& colours, const std::vector<Ticks::Label>& labels) {
    const auto length = int(colours.size());
    const Box box{scaled(bar_padding), top, scaled(bar_width), length};
    std::vector<Rgba>& rows = layout_.strips.emplace_back(ColourBarLayout::Strip{box}).rows;
    for (int row = 0; row < length; ++row) rows.push_back(to_rgba(colours[length - 1 - row]));
    for (const auto& [place, text] : labels) {
      const int row = top + std::clamp(static_cast<int>(length / 2.0 - place), 0, length - scaled(1));
      layout_.ticks.push_back({box.x + box.width, row, scaled(tick_length), scaled(1)});
      add_label(box.x + box.width + scaled(tick_length) + scaled(1), row, text);
    }
  }

  // Where there is room for only one bar, it is the argument's.
  void add_complex_key(const Palette& hues, int length) {
    constexpr float shortest_pair = 170, octaves = 9.966F;  // The modulus goes from 1/1000 to 1000.
    const bool has_modulus = length >= scaled(shortest_pair);
    const int pitch = has_modulus ? (length + scaled(between_bars)) / 2 : length + scaled(between_bars);
    const int rows = pitch - scaled(between_bars) - scaled(bar_heading);
    const auto add_bar = [&](int top, const char* heading, const std::vector<const char*>& names,
                             const auto& colour_at) {
      add_label(scaled(bar_padding - 2), top + scaled(4), heading);
      std::vector<Light> colours(rows);
      for (int row = 0; row < rows; ++row) colours[row] = colour_at((float(row) + 0.5F) / float(rows) * 2 - 1);
      const size_t last = names.size() - 1, step = rows / int(last) >= scaled(20) ? 1 : last / 2;
      std::vector<Ticks::Label> labels;
      for (size_t at = 0; at <= last; at += step)
        labels.push_back({rows * (double(at) / double(last) - 0.5), names[at]});
      add_strip(top + scaled(bar_heading), colours, labels);
    };
    const std::vector<Light> wheel = sample_palette(hues, field_palette_size),
                             grey(field_palette_size, {0.3F, 0.3F, 0.3F});
    add_bar(scaled(bar_padding), "arg f", {"−π", "−π/2", "0", "π/2", "π"},
            [&](float place) { return domain_colour({0, place / 2}, wheel.data()) * (mean_shade * mean_shade); });
    if (!has_modulus) return;
    add_bar(scaled(bar_padding) + length - rows - scaled(bar_heading), "|f|",
            {"0.001", "0.01", "0.1", "1", "10", "100", "1000"},
            [&](float place) { return domain_colour({place * octaves, 0}, grey.data()); });
  }

  float scale_;
  Font& font_;
  ColourBarLayout layout_;
};

}  // namespace

Sprite make_plate(Size size, float display_scale, Rgba colour) {
  Sprite plate(size);
  plate.fill({0, 0, size.width, size.height}, faded(colour, plate_opacity), plate_rounding * display_scale);
  return plate;
}

Drawing::Fill plate_as_fill(Box box, float display_scale, Rgba colour) {
  return {{outline_of(box, plate_rounding * display_scale)}, with_opacity(colour, plate_opacity)};
}

std::optional<ColourBarLayout> colour_bar_inside(const ColourBar& bar, Size picture, float display_scale, Font& font) {
  BarBuilder builder(display_scale, font);
  std::optional<ColourBarLayout> layout =
      builder.build(bar, std::min(builder.scaled(longest_bar), picture.height * 2 / 5));
  return layout && layout->size.width <= picture.width / 5 ? layout : std::nullopt;
}

std::optional<ColourBarLayout> colour_bar_beside(const ColourBar& bar, int length, float display_scale, Font& font) {
  return BarBuilder(display_scale, font).build(bar, length);
}

Sprite draw_colour_bar(const ColourBarLayout& layout, Sprite ground, Rgba ink, Font& font) {
  for (const auto& [box, rows] : layout.strips) {
    for (int row = 0; row < box.height; ++row) ground.fill({box.x, box.y + row, box.width, 1}, rows[row]);
  }
  for (const Box& tick : layout.ticks) ground.fill(tick, ink);
  for (const auto& [box, text] : layout.labels) font.draw(ground, box.x, box.y, text, ink);
  return ground;
}

}  // namespace fieldscope
