// Traces an external ray of z^2+c, in either plane, as finely as a picture needs.
#pragma once

#include <optional>
#include <stop_token>
#include <string_view>

#include "core/render/drawing.h"

namespace fieldscope {

struct TracedRay {
  // From the outside inward, and broken where the ray is far from the picture. Points may lie well outside it.
  std::vector<Drawing::Path> paths;
  bool falls_short = false;  // It could not be followed to within a few pixels of where it lands.
};

// `angle` is as in ray_angle.h. Without `julia_c` it is a ray of the Mandelbrot set. Incomplete if stopped.
TracedRay trace_ray(std::string_view angle, const std::optional<DecimalComplex>& julia_c, const View& view, Size size,
                    const std::stop_token& stop = {});

}  // namespace fieldscope
