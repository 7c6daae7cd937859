// Finds the miniature Mandelbrot set nearest the middle of a view.
#pragma once

#include <optional>
#include <stop_token>

#include "core/scene/scene.h"

namespace fieldscope {

// A view centred on its nucleus, that frames it. Nothing if stopped. Takes from milliseconds to minutes, so call it
// off the UI thread. Throws BadInput, saying why, if this layer has no minibrots or none is near.
std::optional<View> find_minibrot(const FractalLayer& layer, const Scene& scene, Size size,
                                  const std::stop_token& stop = {});

}  // namespace fieldscope
