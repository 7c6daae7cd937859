// The Overlay as paths and text.
#include <algorithm>

#include "core/overlay/overlay.h"
#include "core/overlay/painter.h"

namespace fieldscope {
namespace {

Box shifted_box(Box box, glm::ivec2 shift) { return {box.x + shift.x, box.y + shift.y, box.width, box.height}; }

}  // namespace

// Letters that are not fitted to pixels have other widths, so the text is centred where the font would draw it.
Drawing::Label Overlay::as_text(const PlacedLabel& label, glm::ivec2 shift) {
  const Typeset text = text_run(label.text, FontStyle::regular, font_->em(), painter().type_settings(font_->em(), 0));
  const Box box = shifted_box(label.box, shift);
  const int top = box.y + (box.height - font_->measure(label.text).height) / 2;
  return {{float(box.x) + (float(box.width) - text.width) / 2, top + font_->baseline()}, text, style_.colours.ink};
}

Drawing Overlay::labels_as_text() {
  const bool is_framed = style_.dressing.area.is_framed;
  const bool has_rims = !is_framed && (style_.dressing.is_over_picture || has_labels_on_top());
  // Where only the grid lies behind, a bar does for a rim, and takes a small part of the bytes.
  Drawing::Stroke bars{.colour = style_.rim, .width = font_ ? font_->em() : 0};
  Drawing drawing;
  for (const PlacedLabel& label : layout_->labels) {
    Drawing::Label text = as_text(label);
    const double middle = label.box.y + label.box.height / 2.0, half = std::min(bars.width / 3, text.text.width / 2);
    if (has_rims) {
      text.rim_colour = style_.rim;
      text.rim_width = font_->rim();
    } else if (shows_grid_ && !is_framed) {
      bars.paths.push_back({{text.pen.x + half, middle}, {text.pen.x + text.text.width - half, middle}});
    }
    drawing.marks.emplace_back(std::move(text));
  }
  drawing.marks.insert(drawing.marks.begin(), std::move(bars));
  for (const auto& [name, title] : layout_->titles) drawing.marks.push_back(title.drawing.marks.front());
  return drawing;
}

void Overlay::add_bar_to(Page& page) {
  const ColourBarLayout& bar = *layout_->bar;
  const glm::ivec2 corner(layout_->bar_box.x, layout_->bar_box.y);
  if (!style_.dressing.area.has_bar_beside)
    page.above.emplace_back(Drawing{{plate_as_fill(layout_->bar_box, style_.scale, style_.plate)}});
  for (const auto& [box, rows] : bar.strips) {
    Page::Image strip{shifted_box(box, corner)};
    for (const Rgba colour : rows) strip.pixels.insert(strip.pixels.end(), box.width, colour);
    page.above.emplace_back(std::move(strip));
  }
  Drawing::Fill ticks{.colour = style_.colours.ink};
  for (const Box& tick : bar.ticks) ticks.outlines.push_back(outline_of(shifted_box(tick, corner)));
  Drawing scale{{ticks}};
  for (const PlacedLabel& label : bar.labels) scale.marks.emplace_back(as_text(label, corner));
  page.above.emplace_back(std::move(scale));
}

void Overlay::add_to(Page& page) {
  const OverlayLayout& placed = layout();
  const FigureArea& area = style_.dressing.area;
  page.area = area.box;
  if (const Grid::Look look = grid_look(); look.axes || look.grid)
    page.within.emplace_back(grid_->drawing(look, style_.dressing.is_over_picture));
  if (area.is_framed) page.above.emplace_back(grid_->frame_drawing(area.box, style_.colours.ink));
  (has_labels_on_top() ? page.above : page.within).emplace_back(labels_as_text());
  if (placed.bar) add_bar_to(page);
  if (placed.legend) page.above.emplace_back(placed.legend->drawing);
  for (const PlacedLabel& note : placed.notes)
    page.above.emplace_back(Drawing{{plate_as_fill(note.box, style_.scale, style_.plate), as_text(note)}});
}

}  // namespace fieldscope
