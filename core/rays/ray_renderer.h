// Draws a fractal layer's external rays over the fractal itself.
#pragma once

#include <memory>

#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> with_rays(std::unique_ptr<LayerRenderer> fractal, Backend& backend);

}  // namespace fieldscope
