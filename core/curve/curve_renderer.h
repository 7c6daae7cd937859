// Draws a CurveLayer or a FlowLayer.
#pragma once

#include <memory>

#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_curve_renderer(Backend& backend);

}  // namespace fieldscope
