#include "core/picture/layer_factory.h"

#include "core/escape/escape_renderer.h"
#include "core/field/field_renderer.h"
#include "core/image/image_renderer.h"
#include "core/plot/plot_renderer.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_layer_renderer(const Layer& layer, Backend& backend) {
  if (std::holds_alternative<FieldLayer>(layer.content)) return make_field_renderer(backend);
  if (std::holds_alternative<PlotLayer>(layer.content)) return make_plot_renderer(backend);
  if (std::holds_alternative<FractalLayer>(layer.content)) return make_escape_renderer(backend);
  return make_image_renderer(backend);
}

}  // namespace fieldscope
