#include "core/render/layer_factory.h"

#include "core/base/error.h"

namespace fieldscope {

std::unique_ptr<LayerRenderer> make_layer_renderer(const Layer& /*layer*/, Backend& /*backend*/) {
  throw MissingCapability("this build cannot draw that kind of layer");
}

}  // namespace fieldscope
