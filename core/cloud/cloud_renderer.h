// Computes and paints a cloud.
#pragma once

#include <memory>

#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_cloud_renderer(Backend& backend);

}  // namespace fieldscope
