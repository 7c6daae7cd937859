#include "core/overlay/overlay.h"

#include <algorithm>
#include <cmath>

#include "core/overlay/kernels.h"

namespace fieldscope {
namespace {

// In pixels at a display scale of 1.
constexpr float plate_margin = 10, legend_padding = 4;
constexpr float rim_opacity = 0.85F;

}  // namespace

void Overlay::show(const Scene& scene, Size size, float display_scale) {
  const bool restyled = display_scale != scale_ || scene.theme != theme_;
  const bool at_edges = scene.spectrum.transforms > 0 && scene.spectrum.fills;  // Or they would split an aperture.
  const bool moved = scene.view != view_ || size != size_ || display_scale != scale_ || at_edges != has_axes_at_edges_;
  if (restyled) font_.reset();
  if (moved) axes_.reset();
  if (restyled || moved || scene.axes != shows_axes_) laid_out_ = false;
  view_ = scene.view;
  size_ = size;
  scale_ = display_scale;
  theme_ = scene.theme;
  shows_axes_ = scene.axes;
  shows_grid_ = scene.grid;
  has_axes_at_edges_ = at_edges;
  if (!axes_ && (shows_axes_ || shows_grid_)) {
    axes_ = make_axes(view_, size_, scale_);
    if (at_edges) move_to_edges(*axes_, size_);
  }
  crop({0, 0, size.width, size.height});
}

void Overlay::crop(const Box& part) {
  if (part != part_) laid_out_ = false;
  part_ = part;
}

void Overlay::paint_lines(Canvas canvas) const {
  if (!shows_axes_ && !shows_grid_) return;
  const ThemeColours colours = theme_colours(theme_);
  for_each_pixel(*backend_, canvas.width, canvas.height,
                 PaintGrid{.canvas = canvas,
                           .left = part_.x,
                           .top = part_.y,
                           .lines = {grid_lines((*axes_)[0], size_), grid_lines((*axes_)[1], size_)},
                           .ink = colours.ink,
                           .background = colours.background,
                           .width = std::max(1.0F, std::floor(scale_ + 0.25F)),
                           .grid = shows_grid_,
                           .axes = shows_axes_,
                           .upright = is_upright(*axes_)});
}

void Overlay::paint_labels(Canvas canvas, const std::optional<ColourBar>& bar) {
  if (!shows_axes_ && !bar) return;
  if (!laid_out_ || bar != bar_) {
    bar_ = bar;
    lay_out();
  }
  sheet_.paint(canvas);
}

std::optional<Box> Overlay::add_legend(const std::string& text, const std::vector<Box>& taken) {
  const auto margin = static_cast<int>(plate_margin * scale_), padding = static_cast<int>(legend_padding * scale_);
  const Size line = font_->measure(text);
  Box box{margin, margin, line.width + 2 * padding, line.height + padding};
  for (const Box& other : taken) {
    if (box.overlaps(other)) box.y = other.y + other.height + padding / 2;
  }
  if (!box.lies_within(size_) || std::ranges::any_of(taken, [&](const Box& other) { return box.overlaps(other); }))
    return {};
  sheet_.add(text, box, [&] {
    Sprite plate = make_plate({box.width, box.height}, scale_, theme_colours(theme_));
    font_->draw(plate, padding, padding / 2, text, theme_colours(theme_).ink);
    return plate;
  });
  return box;
}

void Overlay::lay_out() {
  sheet_.begin(part_, !font_);
  if (!font_) font_.emplace(scale_);
  const ThemeColours colours = theme_colours(theme_);
  std::vector<Box> taken;
  std::vector<std::pair<std::string, std::string>> legends;
  if (shows_axes_) legends = {{"x = ", (*axes_)[0].ticks.legend}, {"y = ", (*axes_)[1].ticks.legend}};

  if (const auto drawn = bar_ ? draw_colour_bar(*bar_, size_, scale_, colours, *font_) : std::nullopt) {
    const auto margin = static_cast<int>(plate_margin * scale_);
    const Size size = drawn->sprite.size();
    taken.push_back({size_.width - margin - size.width, margin, size.width, size.height});
    sheet_.add("colour bar " + std::to_string(++bars_drawn_), taken.back(), [&] { return drawn->sprite; });
    legends.emplace_back("value = ", drawn->legend);
  }
  for (const auto& [name, legend] : legends) {
    if (const auto box = legend.empty() ? std::nullopt : add_legend(name + legend, taken)) taken.push_back(*box);
  }
  for (const PlacedLabel& label :
       shows_axes_ ? place_labels(*axes_, size_, scale_, *font_, taken) : std::vector<PlacedLabel>()) {
    sheet_.add(label.text, label.box, [&] {
      Sprite sprite({label.box.width, label.box.height});
      font_->draw(sprite, 0, 0, label.text, colours.ink, faded(colours.background, rim_opacity));
      return sprite;
    });
  }
  sheet_.upload();
  laid_out_ = true;
}

}  // namespace fieldscope
