#include "core/scene/scene.h"

#include <algorithm>

namespace fieldscope {

Decimal parameter_value(const Scene& scene, std::string_view name) {
  const bool is_imaginary = name.ends_with(imaginary_suffix);
  if (is_imaginary) name.remove_suffix(imaginary_suffix.size());
  const auto found = std::ranges::find(scene.parameters, name, &Parameter::name);
  if (is_imaginary) return found == scene.parameters.end() ? Decimal() : found->imaginary.value_or(Decimal());
  return found == scene.parameters.end() ? Parameter().value : found->value;
}

}  // namespace fieldscope
