// Picks the renderer for each kind of layer.
#pragma once

#include <memory>

#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_layer_renderer(const Layer& layer, Backend& backend);

}  // namespace fieldscope
