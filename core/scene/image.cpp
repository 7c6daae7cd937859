#include "core/scene/image.h"

#include "core/base/error.h"

namespace fieldscope {

const std::shared_ptr<const Image>& required_image(const Scene& scene, std::string_view needs) {
  if (scene.image.pixels) return scene.image.pixels;
  throw BadInput(std::string(needs) + " needs an image: give --image FILE, or drop one on the window");
}

}  // namespace fieldscope
