// Draws a FractalLayer: a coarse pass that also fits the limit and the colours, then each sample of every pixel.
#pragma once

#include <memory>

#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_escape_renderer(Backend& backend);

}  // namespace fieldscope
