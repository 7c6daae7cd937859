#include "app/trace/row_values.h"

#include "core/scene/layers.h"
#include "core/trace/layer_value.h"

namespace fieldscope {

void RowValues::update(Workspace& workspace) {
  const Scene& scene = workspace.scene;
  Request request;
  for (const Layer& layer : scene.layers) {
    if (has_one_value(layer)) request.layers.push_back(layer.id);
  }
  if (request.layers.empty()) {
    values_.forget();
  } else {
    request.scene = {.layers = scene.layers, .parameters = scene.parameters};
    values_.follow(request, [](const Request& asked, const std::stop_token& stop) {
      decltype(Readings::values) values;
      for (const std::optional<LayerId> id : asked.layers) {
        try {
          if (!stop.stop_requested()) values[id] = value_text(*layer_with_id(asked.scene, id), asked.scene);
        } catch (const BadInput& error) {
          values[id] = std::string("has no value, since ") + error.what();
        }
      }
      return values;
    });
  }
  // A row keeps its height while its value is sought.
  Readings& readings = workspace.readings;
  readings.values.clear();
  for (const std::optional<LayerId> id : request.layers)
    readings.values[id] = values_.answer().contains(id) ? values_.answer().at(id) : "= …";
  readings.is_working = readings.is_working || values_.is_working();
}

}  // namespace fieldscope
