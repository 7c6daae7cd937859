// Computes and paints a FieldLayer.
#pragma once

#include <memory>

#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_field_renderer(Backend& backend);

}  // namespace fieldscope
