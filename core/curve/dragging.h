// What dragging a point, or clicking a flow, does to a layer's sliders and text.
#pragma once

#include "core/curve/plane_function.h"

namespace fieldscope {

// A layer's points and starts that a drag can change. Only the first few count.
std::vector<TypedPoint> draggable_points(const Geometry& geometry);

struct SliderSetting {
  std::string name;
  double value;
};

// The values that bring a point that is not literal nearest to `target`, with no more digits than a pixel calls for.
std::vector<SliderSetting> settings_for_drag(const Graph& graph, const TypedPoint& point,
                                             const std::vector<Parameter>& parameters, const PlaneMap& map,
                                             PixelPoint target);

// `text` is what the literal point was read from.
std::string with_point_at(std::string text, const TypedPoint& point, const PlaneMap& map, PixelPoint target);

// A flow's text with one more start.
std::string with_start_at(const std::string& text, const TypedFlow& flow, const PlaneMap& map, PixelPoint target);

}  // namespace fieldscope
