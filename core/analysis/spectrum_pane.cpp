#include "core/analysis/spectrum_pane.h"

#include <algorithm>
#include <cmath>

#include "core/overlay/colour_bar.h"
#include "core/overlay/ticks.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

// In pixels at a display scale of 1.
constexpr float left_margin = 58, right_margin = 18, top_margin = 34, bottom_margin = 46;
constexpr float smallest_labelled_pane = 240, tick_length = 4, tick_spacing = 64, bar_inset = 8;

int scaled(const SpectrumLayout& layout, float pixels) {
  return std::max(1, int(std::lround(pixels * layout.display_scale)));
}

bool has_labels(const SpectrumLayout& layout) {
  return std::min(layout.picture.width - layout.left, layout.picture.height) >= scaled(layout, smallest_labelled_pane);
}

struct Axes {
  BinAxis across, down;
};

// Both axes have one scale, so that a round aperture gives round rings. A first spectrum spans one cycle a sample each
// way, whatever its shape; a second is back in the layer's own shape.
Axes axes_of(const SpectrumLayout& layout) {
  const auto margin = [&](float pixels) { return has_labels(layout) ? scaled(layout, pixels) : 0; };
  const Box room{layout.left + margin(left_margin), margin(top_margin),
                 layout.picture.width - layout.left - margin(left_margin) - margin(right_margin),
                 layout.picture.height - margin(top_margin) - margin(bottom_margin)};
  const Size shape = layout.transforms == 1 ? Size{1, 1} : layout.bins;
  const double across = double(room.width) / shape.width, down = double(room.height) / shape.height;
  const double fit = layout.fills ? std::max(across, down) : std::min(across, down);
  const auto axis = [&](int start, int space, int proportion, int bins) {
    const int whole = std::max(int(std::lround(fit * proportion)), 1), length = std::min(whole, space);
    const int first = start + (space - length) / 2;
    return BinAxis{first, first + length, float(first + length / 2) + 0.5F,  // NOLINT(bugprone-integer-division)
                   float(bins / ((layout.fills ? whole : std::max(length, 1)) * layout.zoom)), bins};
  };
  return {axis(room.x, room.width, shape.width, layout.bins.width),
          axis(room.y, room.height, shape.height, layout.bins.height)};
}

Ticks ticks_of(const SpectrumLayout& layout, const BinAxis& axis, double log10_bin) {
  const double half = (axis.end - axis.first) / 2.0 + 0.01;
  // A round step is up to 2.5 times the least, and a short axis should still show more than its 0.
  const double least = std::clamp<double>(half / 2.5, scaled(layout, tick_spacing) * 0.7, scaled(layout, tick_spacing));
  return make_ticks(Decimal(), log10_bin + std::log10(axis.bins_a_pixel), least, half);
}

}  // namespace

Box area_of(const SpectrumLayout& layout) {
  const auto [across, down] = axes_of(layout);
  return {across.first, down.first, across.end - across.first, down.end - down.first};
}

SpectrumScale scale_of(const SpectrumLayout& layout) {
  const glm::dvec2 sample(layout.log10_sample_width, layout.log10_sample_height);
  const glm::dvec2 count(std::log10(layout.bins.width), std::log10(layout.bins.height));
  const std::string length = layout.is_of_image ? "pixel" : "unit";
  const bool is_first = layout.transforms == 1;
  return {.log10_bin = is_first ? -count - sample : sample,
          .unit = is_first ? "cycles per " + length : length + "s",
          .length_unit = length + "s",
          .quantity = layout.intensity ? "intensity" : "magnitude"};
}

std::optional<Box> bins_at(const SpectrumLayout& layout, PixelPoint place) {
  const auto [across, down] = axes_of(layout);
  const auto x = static_cast<int>(std::floor(place.x)), y = static_cast<int>(std::floor(place.y));
  if (!across.holds(x) || !down.holds(y)) return std::nullopt;
  const auto shown = [](const BinAxis& axis, int pixel) {
    const auto [first, last, share] = axis.span(pixel);
    return axis.is_fine() ? std::pair(first, last - first + 1) : std::pair(share < 0.5F ? first : last, 1);
  };
  const auto [column, columns] = shown(across, x);
  const auto [row, rows] = shown(down, y);
  return Box{column, row, std::max(columns, 1), std::max(rows, 1)};
}

PixelMap bins_to_picture(const SpectrumLayout& layout) {
  const auto [across, down] = axes_of(layout);
  const auto origin = [](const BinAxis& axis) { return axis.middle - std::floor(axis.bins / 2.0) / axis.bins_a_pixel; };
  return {scaling({1 / across.bins_a_pixel, 1 / down.bins_a_pixel}), {origin(across), origin(down)}};
}

void SpectrumPane::paint(Canvas canvas, Canvas layers, const SpectrumLayout& layout, const ValueGrid* magnitudes,
                         double peak) {
  PaintSpectrum pass{.canvas = canvas, .layers = layers, .background = layout.theme.background};
  if (magnitudes == nullptr) return run_analysis(*backend_, pass);
  if (layout != layout_) lay_out(layout);
  const Axes axes = axes_of(layout);
  pass.magnitudes = *magnitudes;
  pass.across = axes.across;
  pass.down = axes.down;
  pass.per_peak = peak > 0 ? float(1 / peak) : 0;
  pass.per_octave = float(std::log10(layout.intensity ? 4.0 : 2.0) / layout.decades);
  pass.palette = palette_.data();
  run_analysis(*backend_, pass);
  sheet_.paint(canvas);
}

void SpectrumPane::add(int x, int y, const Sprite& sprite) {
  sheet_.add(std::to_string(x) + "," + std::to_string(y), {x, y, sprite.size().width, sprite.size().height},
             [&] { return sprite; });
}

void SpectrumPane::lay_out(const SpectrumLayout& layout) {
  if (!layout_ || layout.palette != layout_->palette) {
    palette_.assign(sample_palette(find_palette(layout.palette), field_palette_size));
  }
  if (!layout_ || layout.display_scale != layout_->display_scale) font_.emplace(layout.display_scale);
  layout_ = layout;
  sheet_.begin({0, 0, layout.picture.width, layout.picture.height}, true);
  if (!has_labels(layout)) return;

  const auto [across, down] = axes_of(layout);
  const ThemeColours theme = layout.theme;
  const Rgba dim = faded(theme.ink, 0.7F);
  const int line = scaled(layout, 1), tick = scaled(layout, tick_length);
  const int pane_width = layout.picture.width - layout.left, start = across.first - layout.left;

  Sprite title({pane_width, scaled(layout, top_margin)});
  const std::string name = layout.transforms == 1 ? "Spectrum" : "Second spectrum";
  const int title_top = title.size().height - font_->measure(name).height - tick;
  font_->draw(title, start, title_top, name, theme.ink);
  const int after_name = start + font_->measure(name).width + tick;
  const SpectrumScale scale = scale_of(layout);
  for (const std::string& colours : {"log10 of " + scale.quantity + " over peak", std::string("log10")}) {
    if (after_name + font_->measure(colours).width > pane_width) continue;
    font_->draw(title, after_name, title_top, colours, dim);
    break;
  }
  add(layout.left, down.first - title.size().height, title);

  const Ticks columns = ticks_of(layout, across, scale.log10_bin.x);
  Sprite below({pane_width, scaled(layout, bottom_margin)});
  for (const Ticks::Label& label : columns.labels) {
    const int x = std::clamp(int(across.middle + label.place), across.first, across.end - line) - layout.left;
    below.fill({x, 0, line, tick}, theme.ink);
    const int width = font_->measure(label.text).width;
    font_->draw(below, std::min(x - width / 2, pane_width - width), tick, label.text, theme.ink);
  }
  const Ticks rows = ticks_of(layout, down, scale.log10_bin.y);
  std::string unit = (layout.transforms == 1 ? "" : "period in ") + scale.unit;
  if (!columns.legend.empty()) unit += (rows.legend == columns.legend ? " = " : ", x = ") + columns.legend;
  if (!rows.legend.empty() && rows.legend != columns.legend) unit += ", y = " + rows.legend;
  const Size caption = font_->measure(unit);
  font_->draw(below, int(across.middle) - layout.left - caption.width / 2, tick + caption.height, unit, dim);
  add(layout.left, down.end, below);

  Sprite beside({scaled(layout, left_margin), down.end - down.first});
  const Size side = beside.size();
  for (const Ticks::Label& label : rows.labels) {
    const int y = std::clamp(int(down.middle - label.place) - down.first, 0, std::max(side.height - line, 0));
    const Size text = font_->measure(label.text);
    beside.fill({side.width - tick, y, tick, line}, theme.ink);
    font_->draw(beside, side.width - tick - line - text.width,
                std::max(0, std::min(y - text.height / 2 + line, side.height - text.height)), label.text, theme.ink);
  }
  add(across.first - side.width, down.first, beside);

  const Size plot{across.end - across.first, side.height};
  if (const auto bar = colour_bar_inside({layout.palette, {-layout.decades, 0}}, plot, layout.display_scale, *font_)) {
    const int inset = scaled(layout, bar_inset);
    add(across.end - inset - bar->size.width, down.first + inset,
        draw_colour_bar(*bar, make_plate(bar->size, layout.display_scale, theme.background), theme.ink, *font_));
  }
  sheet_.upload();
}

}  // namespace fieldscope
