// Everything in a picture that is not a layer: the grid, the axes with their labels, the legend and the colour bar.
#pragma once

#include <memory>

#include "core/overlay/overlay_layout.h"
#include "core/overlay/page.h"
#include "core/overlay/stamp_sheet.h"

namespace fieldscope {

class Painter;

// Lays things out on the host when they change; painting is a launch each for the lines, the margins and the labels.
class Overlay {
 public:
  explicit Overlay(Backend& backend);
  ~Overlay();

  void show(const Scene& scene, Size size, float display_scale, Dressing dressing);
  // Until the next show, canvases hold only this part of the picture.
  void crop(const Box& part);
  // Call it before any of the rest.
  void use_bar(const std::optional<ColourBar>& bar);

  const std::string& warning();

  // The lines and their labels. They belong over fractals and fields, and under curves, so that they cut none.
  void paint_below(Canvas canvas);
  // The rest, after that.
  void paint_above(Canvas canvas) const;
  // The same two, on a page that has its backdrop by now, if there is one.
  void add_to(Page& page);

 private:
  Grid::Look grid_look() const;
  bool has_labels_on_top() const { return style_.figure.labels_on_top || style_.dressing.area.is_framed; }
  Painter& painter();
  const OverlayLayout& layout();
  void make_stamps();
  Drawing::Label as_text(const PlacedLabel& label, glm::ivec2 shift = {});
  Drawing labels_as_text();
  void add_bar_to(Page& page);

  Backend* backend_;
  View view_;
  Size size_;
  Box part_{};
  OverlayStyle style_;
  bool shows_axes_ = false, shows_grid_ = false, has_axes_at_edges_ = false;
  std::optional<Axes> axes_;
  std::optional<Grid> grid_;
  Buffer<float> places_;
  std::optional<ColourBar> bar_;

  // Loaded when first needed.
  std::optional<Font> font_;
  std::unique_ptr<Painter> painter_;
  std::optional<OverlayLayout> layout_;
  StampSheet below_, above_;
  bool has_stamps_ = false, is_restyled_ = false;
  size_t bars_drawn_ = 0;
};

}  // namespace fieldscope
