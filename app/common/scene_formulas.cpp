#include "app/common/scene_formulas.h"

#include <algorithm>

#include "app/common/typed_values.h"
#include "core/formula/formula.h"

namespace fieldscope {

Parameter& parameter_named(Scene& scene, const std::string& name) {
  const auto found = std::ranges::find(scene.parameters, name, &Parameter::name);
  return found != scene.parameters.end() ? *found : scene.parameters.emplace_back(Parameter{.name = name});
}

void set_value(Parameter& parameter, const Decimal& value) {
  const double number = read_number(value.text());
  parameter.value = value;
  parameter.low = std::min(parameter.low, number);
  parameter.high = std::max(parameter.high, number);
}

}  // namespace fieldscope
