#include "core/overlay/overlay_layout.h"

#include <algorithm>
#include <cmath>

#include "core/typeset/prose.h"

namespace fieldscope {
namespace {

// In pixels at a display scale of 1.
constexpr float plate_margin = 10, title_em = 15, legend_em = 14, title_rim = 2;

class OverlayPlanner {
 public:
  OverlayPlanner(const OverlayParts& parts, const OverlayStyle& style, Font& font,
                 const std::function<TypeSettings(float, float)>& type)
      : parts_(parts), style_(style), area_(style.dressing.area), font_(font), type_(type) {}

  OverlayLayout plan() {
    if (parts_.bar) place_bar(*parts_.bar);
    if (!style_.dressing.legend.empty()) place_legend();
    if (parts_.axes != nullptr) {
      place_note("x = ", (*parts_.axes)[0].ticks.legend);
      place_note("y = ", (*parts_.axes)[1].ticks.legend);
    }
    if (layout_.bar) place_note("value = ", layout_.bar->legend);
    if (parts_.axes == nullptr) return std::move(layout_);
    if (style_.figure.frame && !area_.is_framed)
      warn("A frame needs an upright view, room for its margins, and no spectrum.");
    area_.is_framed ? label_frame(*parts_.axes) : label_axes(*parts_.axes);
    return std::move(layout_);
  }

 private:
  int scaled(float pixels) const { return static_cast<int>(pixels * style_.scale); }
  bool is_free(Box box) const {
    return box.lies_within(parts_.size) && std::ranges::none_of(taken_, [&](Box other) { return box.overlaps(other); });
  }
  void warn(const std::string& sentence) { layout_.warning += (layout_.warning.empty() ? "" : " ") + sentence; }
  void check(const std::string& caption) {
    for (const std::string& problem : problems_in_prose(caption)) warn(problem);
  }
  const std::string& title_of(int index) const { return index == 0 ? style_.figure.x.title : style_.figure.y.title; }

  void place_bar(const ColourBar& bar) {
    const Box area = area_.box;
    const int margin = scaled(plate_margin), inset = area_.is_framed ? 0 : 2 * margin;
    layout_.bar = area_.has_bar_beside ? colour_bar_beside(bar, area.height - 2 * inset, style_.scale, font_)
                                       : colour_bar_inside(bar, area_.size(), style_.scale, font_);
    if (!layout_.bar) return;
    const auto [width, height] = layout_.bar->size;
    layout_.bar_box = area_.has_bar_beside ? Box{std::min(area.x + area.width + scaled(2), parts_.size.width - width),
                                                 area.y + (area.height - height) / 2, width, height}
                                           : Box{area.x + area.width - margin - width, area.y + margin, width, height};
    taken_.push_back(layout_.bar_box);
  }

  // It keeps clear of the colour bar, and of the labels of an axis that lies along an edge.
  void place_legend() {
    constexpr float longest_line = 420, room_for_labels = 52;
    const Box area = area_.box;
    const int margin = scaled(plate_margin);
    const auto inset = [&](int index) {
      const bool is_at_edge =
          parts_.axes != nullptr && !area_.is_framed &&
          std::abs((*parts_.axes)[index].ticks.zero) > middle_of(area_.size())[index] - scaled(room_for_labels);
      return is_at_edge ? scaled(room_for_labels) : margin;
    };
    const int left = area.x + inset(0), top = area.y + margin, bottom = area.y + area.height - inset(1);
    const int right = std::min(area.x + area.width, layout_.bar ? layout_.bar_box.x : parts_.size.width) - margin;
    const TypeSettings type =
        type_(legend_em * style_.scale, std::min(longest_line * style_.scale, float(right - left) * 0.6F));
    layout_.legend = draw_legend(style_.dressing.legend, {left, top, right - left, bottom - top},
                                 style_.figure.legend_corner, style_.scale, {style_.plate, style_.colours.ink}, type);
    layout_.legend ? taken_.push_back(layout_.legend->box) : warn("The picture has no room for its legend.");
    for (const LegendEntry& entry : style_.dressing.legend) check(entry.caption);
  }

  // Stacks it in the top left corner.
  void place_note(const std::string& name, const std::string& text) {
    if (text.empty()) return;
    const int margin = scaled(plate_margin), padding = scaled(OverlayLayout::note_padding);
    const Size line = font_.measure(name + text);
    Box box{area_.box.x + margin, area_.box.y + margin, line.width + 2 * padding, line.height + padding};
    for (const Box& other : taken_) {
      if (box.overlaps(other)) box.y = other.y + other.height + padding / 2;
    }
    if (!is_free(box)) return;
    layout_.notes.push_back({box, name + text});
    taken_.push_back(box);
  }

  void add_labels(const std::vector<PlacedLabel>& labels) {
    for (const PlacedLabel& label : labels) taken_.push_back(layout_.labels.emplace_back(label).box);
  }

  // `find_box` gives a place for text of a size, if there is one. The type shrinks until there is.
  void place_title(int index, bool is_turned, const std::function<std::optional<Box>(Size)>& find_box) {
    if (title_of(index).empty()) return;
    check(title_of(index));
    const float rim = title_rim * style_.scale, length = float(is_turned ? area_.box.height : area_.box.width);
    const char* name = index == 0 ? "x" : "y";
    for (const float share : {1.0F, 0.85F, 0.7F}) {
      Typeset text = typeset_prose(title_of(index), type_(share * title_em * style_.scale, length - 4 * rim));
      const Size size{int(std::ceil(text.width + 3 * rim)), int(std::ceil(text.height()))};
      const std::optional<Box> box = find_box(is_turned ? Size{size.height, size.width} : size);
      if (!box || !is_free(*box)) continue;
      const float baseline = std::round(text.ascent);
      const PixelPoint pen = PixelPoint(box->x, box->y) +
                             (is_turned ? PixelPoint(baseline, float(box->height) - rim) : PixelPoint(rim, baseline));
      const Drawing::Label label{pen,        std::move(text),           style_.colours.ink,
                                 style_.rim, area_.is_framed ? 0 : rim, is_turned};
      layout_.titles[name + std::string(" title")] = {*box, {{label}}};
      return taken_.push_back(*box);
    }
    warn("The picture has no room for the title of its " + std::string(name) + " axis.");
  }

  void label_axes(const Axes& axes) {
    add_labels(place_labels(axes, area_.size(), style_.scale, font_, taken_));
    for (const int index : {0, 1}) {
      place_title(index, false,
                  [&](Size title) { return place_at_end(axes, index, title, area_.size(), style_.scale, taken_); });
    }
    label_spokes();
  }

  void label_spokes() {
    if (parts_.polar_grid == nullptr) return;
    for (const auto& [place, text] : parts_.polar_grid->spoke_names(area_.box)) {
      const Size size = font_.measure(text);
      const glm::ivec2 corner(glm::round(place - middle_of(size)));
      if (const Box box{corner.x, corner.y, size.width, size.height}; is_free(box)) add_labels({{box, text}});
    }
  }

  void label_frame(const Axes& axes) {
    const Box area = area_.box;
    const auto [below, beside] = place_frame_labels(axes, area, parts_.size, style_.scale, font_, taken_);
    int top = area.y + area.height + scaled(plate_margin), right = area.x - scaled(plate_margin);
    for (const PlacedLabel& label : below) top = std::max(top, label.box.y + label.box.height);
    for (const PlacedLabel& label : beside) right = std::min(right, label.box.x);
    add_labels(below);
    add_labels(beside);
    place_title(0, false, [&](Size title) {
      const int row = std::min(top + scaled(3), parts_.size.height - title.height);
      return row < top ? std::nullopt
                       : std::optional(Box{area.x + (area.width - title.width) / 2, row, title.width, title.height});
    });
    place_title(1, true, [&](Size title) {
      const int column = std::max(right - scaled(5) - title.width, 0);
      return column + title.width > right
                 ? std::nullopt
                 : std::optional(Box{column, area.y + (area.height - title.height) / 2, title.width, title.height});
    });
  }

  const OverlayParts& parts_;
  const OverlayStyle& style_;
  const FigureArea& area_;
  Font& font_;
  const std::function<TypeSettings(float, float)>& type_;
  std::vector<Box> taken_;
  OverlayLayout layout_;
};

}  // namespace

OverlayLayout lay_out_overlay(const OverlayParts& parts, const OverlayStyle& style, Font& font,
                              const std::function<TypeSettings(float, float)>& type) {
  return OverlayPlanner(parts, style, font, type).plan();
}

}  // namespace fieldscope
