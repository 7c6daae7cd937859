// A rectangle of the window that shows a view, and the marks that are drawn over it.
#pragma once

#include <span>
#include <string>

#include "app/common/workspace.h"
#include "app/ui/look.h"

namespace fieldscope {

struct Pane {
  ImVec2 corner;
  Size size;  // In pixels.
  View view;

  ImVec2 end() const { return on_screen(far_corner_of(size)); }
  ImVec2 on_screen(PixelPoint pixel) const;
  PixelPoint in_pixels(ImVec2 at) const;
  PixelPoint place_of(const DecimalComplex& point) const { return pixel_of(view, size, point); }
  PixelPoint nearest_inside(PixelPoint pixel, double margin = 0) const;
  bool holds(PixelPoint pixel) const;

  // These draw under all panels, in the order of the calls. Light marks have dark rims, to show on any colour.
  // The line fades toward its end if asked to. Its points may lie any distance outside.
  void line(std::span<const PixelPoint> points, ImU32 colour, float width, bool fades = false) const;
  void dot(PixelPoint pixel, float radius, ImU32 colour) const;
  void ring(PixelPoint pixel, float radius) const;
  // Text on a plate, moved as far as it takes to stay inside.
  void label(ImVec2 at, const std::string& text) const;
};

Pane picture_pane(const Workspace& workspace);

}  // namespace fieldscope
