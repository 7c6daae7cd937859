// Paints an ImageLayer.
#pragma once

#include <memory>

#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_image_renderer(Backend& backend);

}  // namespace fieldscope
