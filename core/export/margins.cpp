#include "core/export/margins.h"

#include "core/layers/dressing.h"
#include "core/scene/view_part.h"

namespace fieldscope {
namespace {

Scene with_bar_placed(Scene scene) {
  if (scene.figure.colour_bar == ColourBarPlace::automatic && scene.axes)
    scene.figure.colour_bar = ColourBarPlace::beside;
  return scene;
}

}  // namespace

FigureArea export_area(const Scene& scene, Size size, float display_scale) {
  return area_of(with_bar_placed(scene), size, display_scale);
}

Scene with_margins(Scene scene, Size size, float display_scale) {
  const FigureArea area = export_area(scene, size, display_scale);
  if (area.size() == size) return scene;
  const PixelPoint middle = middle_of(size) - PixelPoint(area.box.x, area.box.y);
  scene.view = view_of_part(scene.view, area.size(), middle, size.width, size.height);
  return with_bar_placed(std::move(scene));
}

}  // namespace fieldscope
