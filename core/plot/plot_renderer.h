// Draws a PlotLayer.
#pragma once

#include <memory>

#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_plot_renderer(Backend& backend);

}  // namespace fieldscope
