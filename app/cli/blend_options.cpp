#include "app/cli/blend_options.h"

#include <format>

#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/scene_fields.h"

namespace fieldscope {
namespace {

// Reads each item of a list with commas.
template <class Value, class Read>
auto list_reader(std::vector<Value>& values, Read read) {
  return [&values, read](const std::string& text) {
    if (trimmed(text).empty()) throw BadInput("the value is empty");
    for (const std::string_view item : split(text, ',')) values.push_back(read(item));
  };
}

template <class Value>
void give_to_layers(const char* option, const std::vector<Value>& values, Value Layer::* member, Scene& scene) {
  if (values.empty()) return;
  if (scene.layers.empty() || (values.size() != 1 && values.size() != scene.layers.size()))
    throw BadInput(
        std::format("{} lists {} values, but the layers number {}", option, values.size(), scene.layers.size()));
  const size_t first = scene.layers.size() - values.size();
  for (size_t at = 0; at < values.size(); ++at) scene.layers[first + at].*member = values[at];
}

}  // namespace

OptionGroup BlendOptions::group() {
  const auto read_mode = [](std::string_view name) { return BlendMode(index_of_name(name, names_of(BlendMode()))); };
  const auto read_place = [](std::string_view text) { return size_t(evaluate_count(text, 1, 1'000'000)); };
  return {
      "Blending",
      {{"--opacity", "SHARE", "From 0 to 1, or as 40%, for the top layer; or a list with one for each, lowest first",
        list_reader(opacities_, evaluate_share), true},
       {"--blend", "MODE", listed(names_of(BlendMode())) + "; for the top layer, or a list",
        list_reader(modes_, read_mode), true},
       {"--mask", "N", "Makes layer N, counted from the lowest, a mask for the one over it; may be repeated",
        list_reader(masks_, read_place), true}}};
}

void BlendOptions::apply(Scene& scene) const {
  give_to_layers("--opacity", opacities_, &Layer::opacity, scene);
  give_to_layers("--blend", modes_, &Layer::blend, scene);
  for (const size_t place : masks_) {
    if (place >= scene.layers.size())
      throw BadInput(
          std::format("--mask {} needs a layer over that one, but the layers number {}", place, scene.layers.size()));
    scene.layers[place - 1].mask = true;
  }
}

}  // namespace fieldscope
