// What the window can ask of any layer. layer_controls.h says what each answer means.
#pragma once

#include "app/ui/layers/layer_controls.h"

namespace fieldscope {

const char* title_of(const Layer& layer);
Rgba* ink_of(Layer& layer);
std::string* typed_formula_of(Layer& layer);
const char* option_of(const Layer& layer);
bool has_value_at(const Layer& layer, const Scene& scene, Size picture, PixelPoint place);
std::vector<Light> swatch_of(const Layer& layer);
// These may change the layer's kind.
void draw_formula(Layer& layer, Inspection inspection);
void draw_remarks(Layer& layer, Inspection inspection);
void inspect(Layer& layer, Inspection inspection);
std::vector<LayerHandle> handles_of(Layer& layer, Scene& scene, Size picture);

}  // namespace fieldscope
