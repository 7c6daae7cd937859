#include "core/overlay/legend.h"

#include <algorithm>
#include <cmath>

#include "core/overlay/outlines.h"
#include "core/render/dashes.h"
#include "core/typeset/math_layout.h"
#include "core/typeset/prose.h"

namespace fieldscope {
namespace {

// In pixels at a display scale of 1.
constexpr float legend_inset = 9, sample_length = 30, sample_gap = 9, legend_rounding = 5, row_gap = 3;

// From `start` to the right.
void add_sample(Drawing& drawing, const LegendEntry& entry, PixelPoint start, float scale, Rgba plate) {
  constexpr float dot_radius = 4.5F, swatch_height = 12, region_tint = 0.28F, widest_sample = 8;
  constexpr int least_contrast = 90;  // Of the three channels together.
  if (!entry.colour) return;
  const PixelPoint end = start + PixelPoint(sample_length * scale, 0);
  const float width = std::min(entry.line_width, widest_sample) * scale;
  // The white of curves over a field would be lost on a white plate.
  const Rgba ink = *entry.colour;
  if (std::abs(ink.r - plate.r) + std::abs(ink.g - plate.g) + std::abs(ink.b - plate.b) < least_contrast) {
    const PixelPoint reach(4 * scale, 7 * scale);
    drawing.marks.emplace_back(
        Drawing::Fill{{outline_of(start - reach, end + reach, 2 * scale)}, {120, 124, 132, 255}});
  }
  if (entry.is_region) {
    const PixelPoint half(0, swatch_height * scale / 2);
    const Drawing::Path swatch = outline_of(start - half, end + half, scale);
    drawing.marks.emplace_back(Drawing::Fill{{swatch}, with_opacity(*entry.colour, region_tint)});
    drawing.marks.emplace_back(Drawing::Stroke{{swatch}, *entry.colour, scale});
  } else if (width > 0) {
    Drawing::Stroke line{{{start, end}}, *entry.colour, width};
    const auto [period, share] = dash_rhythm(entry.line_style, width);
    if (entry.line_style != LineStyle::solid) line.dashes = {period * share, period * (1 - share)};
    drawing.marks.emplace_back(std::move(line));
  } else {
    drawing.marks.emplace_back(Drawing::Dot{(start + end) / 2.0, dot_radius * scale, *entry.colour});
  }
}

}  // namespace

std::optional<PlacedDrawing> draw_legend(std::span<const LegendEntry> entries, Box room, LegendCorner corner,
                                         float display_scale, ThemeColours theme, const TypeSettings& type) {
  const float inset = legend_inset * display_scale, gap = row_gap * display_scale;
  const float indent = inset + (sample_length + sample_gap) * display_scale;
  std::vector<Typeset> rows;
  const auto extent = [&] {
    glm::vec2 size(0, 2 * inset - 3 * gap);
    for (const Typeset& row : rows) size = {std::max(size.x, indent + row.width + inset), size.y + row.height() + gap};
    return Size{int(std::ceil(size.x)), int(std::ceil(size.y))};
  };
  const auto fits = [&] { return extent().width <= room.width && extent().height <= room.height; };
  for (size_t at = 0; at < entries.size() && fits(); ++at) {
    const LegendEntry& entry = entries[at];
    rows.push_back(entry.caption.empty() ? typeset_formulas(entry.formulas, type) : typeset_prose(entry.caption, type));
  }
  size_t shown = rows.size();
  while (!fits() && shown > 0) {
    rows.resize(--shown);
    rows.push_back(typeset_prose("and " + std::to_string(entries.size() - shown) + " more", type));
  }
  if (shown == 0) return std::nullopt;

  const Size size = extent();
  const bool is_left = corner == LegendCorner::top_left || corner == LegendCorner::bottom_left;
  const bool is_top = corner == LegendCorner::top_left || corner == LegendCorner::top_right;
  PlacedDrawing legend{{room.x + (is_left ? 0 : room.width - size.width),
                        room.y + (is_top ? 0 : room.height - size.height), size.width, size.height}};
  const PixelPoint low(legend.box.x, legend.box.y);
  const double line = std::max(1.0F, std::floor(display_scale + 0.25F));
  const Drawing::Path plate =
      outline_of(low + line / 2, low + far_corner_of(size) - line / 2, legend_rounding * display_scale);
  std::vector<Drawing::Mark>& marks = legend.drawing.marks;
  marks.emplace_back(Drawing::Fill{{plate}, with_opacity(theme.background, 0.92F)});
  marks.emplace_back(Drawing::Stroke{{plate}, with_opacity(theme.ink, 0.3F), float(line)});
  double top = low.y + inset - gap;
  for (size_t at = 0; at < rows.size(); ++at) {
    constexpr float axis_height = 0.28F;  // Of a minus sign, in ems.
    const PixelPoint pen(low.x + indent, std::round(top + rows[at].ascent));
    if (at < shown)
      add_sample(legend.drawing, entries[at], {low.x + inset, pen.y - axis_height * type.em}, display_scale,
                 theme.background);
    top += rows[at].height() + gap;
    marks.emplace_back(Drawing::Label{pen, std::move(rows[at]), theme.ink});
  }
  return legend;
}

}  // namespace fieldscope
