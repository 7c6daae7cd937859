#include "core/overlay/overlay.h"

#include <format>

#include "core/overlay/kernels.h"
#include "core/overlay/painter.h"
#include "core/scene/view_part.h"

namespace fieldscope {
namespace {

OverlayStyle style_of(const Scene& scene, float display_scale, Dressing dressing) {
  constexpr float rim_opacity = 0.85F;
  const ThemeColours colours = theme_colours(scene);
  const Rgba plate = scene.figure.matte ? theme_colours(scene.theme).background : colours.background;
  const Rgba rim = with_opacity(dressing.is_over_picture ? plate : colours.background, rim_opacity);
  return {scene.figure, std::move(dressing), display_scale, colours, plate, rim};
}

}  // namespace

Overlay::Overlay(Backend& backend) : backend_(&backend), places_(backend), below_(backend), above_(backend) {}

Overlay::~Overlay() = default;

void Overlay::show(const Scene& scene, Size size, float display_scale, Dressing dressing) {
  OverlayStyle style = style_of(scene, display_scale, std::move(dressing));
  const bool restyled = style != style_;
  const bool at_edges = scene.spectrum.transforms > 0 && scene.spectrum.fills;  // Or they would split an aperture.
  const bool moved = restyled || scene.view != view_ || size != size_ || at_edges != has_axes_at_edges_;
  if (display_scale != style_.scale) font_.reset();
  if (moved) axes_.reset();
  if (moved || scene.axes != shows_axes_ || scene.grid != shows_grid_) layout_.reset();
  is_restyled_ = is_restyled_ || restyled;
  view_ = scene.view;
  size_ = size;
  style_ = std::move(style);
  shows_axes_ = scene.axes;
  shows_grid_ = scene.grid;
  has_axes_at_edges_ = at_edges;
  if (!axes_ && (shows_axes_ || shows_grid_)) {
    // Without a frame the area starts at the picture's corner, and the axes must keep within it.
    const Size ruled = style_.dressing.area.is_framed ? size : style_.dressing.area.size();
    const View view = view_of_part(view_, size, middle_of(ruled), ruled.width, ruled.height);
    axes_ = make_axes(view, ruled, display_scale, scene.figure);
    if (at_edges) move_to_edges(*axes_, ruled);
    const std::vector<float>& places = grid_.emplace(*axes_, view, ruled, display_scale).places();
    if (places.size() > places_.size()) places_.resize(4 * places.size());  // Growing it stalls the device.
    if (!places.empty()) backend_->upload(places_.data(), places.data(), places.size() * sizeof(float));
  }
  crop({0, 0, size.width, size.height});
}

void Overlay::crop(const Box& part) {
  if (part != part_) has_stamps_ = false;
  part_ = part;
}

void Overlay::use_bar(const std::optional<ColourBar>& bar) {
  if (bar != bar_) layout_.reset();
  bar_ = bar;
}

const std::string& Overlay::warning() { return layout().warning; }

Grid::Look Overlay::grid_look() const {
  const Rgba behind = style_.dressing.is_over_picture ? style_.plate : style_.colours.background;
  return {{behind, style_.colours.ink},
          shows_grid_,
          shows_axes_ && !style_.dressing.area.is_framed,
          style_.figure.polar_grid};
}

Painter& Overlay::painter() {
  if (!painter_) painter_ = std::make_unique<Painter>();
  return *painter_;
}

const OverlayLayout& Overlay::layout() {
  if (layout_) return *layout_;
  has_stamps_ = false;
  if (!shows_axes_ && !bar_ && style_.dressing.legend.empty()) return layout_.emplace();
  if (!font_) font_.emplace(style_.scale);
  const OverlayParts parts{size_, shows_axes_ ? &*axes_ : nullptr,
                           shows_grid_ && style_.figure.polar_grid ? &*grid_ : nullptr, bar_};
  return layout_.emplace(lay_out_overlay(parts, style_, *font_,
                                         [&](float em, float width) { return painter().type_settings(em, width); }));
}

void Overlay::paint_below(Canvas canvas) {
  layout();
  if (!has_stamps_) make_stamps();
  if (const Grid::Look look = grid_look(); look.axes || look.grid)
    for_each_pixel(*backend_, canvas.width, canvas.height, grid_->kernel(look, canvas, part_, places_.data()));
  below_.paint(canvas);
}

void Overlay::paint_above(Canvas canvas) const {
  const FigureArea& area = style_.dressing.area;
  if (area.is_framed) {
    const PaintFrame frame{grid_->kernel(grid_look(), canvas, part_, places_.data()), grid_->frame_round(area.box),
                           style_.colours.background};
    for_each_pixel(*backend_, canvas.width, canvas.height, frame);
  } else if (const int left = greater(area.box.width - part_.x, 0); left < canvas.width) {
    const Canvas from_margin{canvas.pixels + left, canvas.width, canvas.height};
    for_each_pixel(*backend_, canvas.width - left, canvas.height, ClearCanvas{from_margin, style_.colours.background});
  }
  above_.paint(canvas);
}

void Overlay::make_stamps() {
  const OverlayLayout& placed = *layout_;
  const Rgba ink = style_.colours.ink;
  below_.begin(part_, is_restyled_);
  above_.begin(part_, is_restyled_);
  is_restyled_ = false;
  has_stamps_ = true;
  const auto add_drawing = [&](StampSheet& sheet, const std::string& name, const PlacedDrawing& drawn) {
    sheet.add(std::format("{} {}x{}", name, drawn.box.width, drawn.box.height), drawn.box,
              [&] { return painter().sprite_of(drawn.drawing, drawn.box); });
  };
  StampSheet& labels = has_labels_on_top() ? above_ : below_;
  for (const PlacedLabel& label : placed.labels) {
    labels.add(label.text, label.box, [&] {
      Sprite sprite({label.box.width, label.box.height});
      const Rgba rim = faded({style_.rim.r, style_.rim.g, style_.rim.b, 255}, float(style_.rim.a) / 255);
      font_->draw(sprite, 0, 0, label.text, ink, style_.dressing.area.is_framed ? Rgba() : rim);
      return sprite;
    });
  }
  for (const auto& [name, title] : placed.titles) add_drawing(labels, name, title);
  if (placed.bar) {
    above_.add("colour bar " + std::to_string(++bars_drawn_), placed.bar_box, [&] {
      const Size size = placed.bar->size;
      const bool is_bare = style_.dressing.area.has_bar_beside;
      return draw_colour_bar(*placed.bar, is_bare ? Sprite(size) : make_plate(size, style_.scale, style_.plate), ink,
                             *font_);
    });
  }
  if (placed.legend) add_drawing(above_, "legend", *placed.legend);
  for (const PlacedLabel& note : placed.notes) {
    above_.add(note.text, note.box, [&] {
      const auto padding = static_cast<int>(OverlayLayout::note_padding * style_.scale);
      Sprite plate = make_plate({note.box.width, note.box.height}, style_.scale, style_.plate);
      font_->draw(plate, padding, padding / 2, note.text, ink);
      return plate;
    });
  }
  below_.upload();
  above_.upload();
}

}  // namespace fieldscope
