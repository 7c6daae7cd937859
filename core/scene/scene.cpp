#include "core/scene/scene.h"

#include <algorithm>

namespace fieldscope {

Decimal parameter_value(const Scene& scene, std::string_view name) {
  const auto found = std::ranges::find(scene.parameters, name, &Parameter::name);
  return found == scene.parameters.end() ? Parameter().value : found->value;
}

}  // namespace fieldscope
