// What the formulas of a scene ask of it.
#pragma once

#include <string>
#include <vector>

#include "core/layers/kinds.h"
#include "core/scene/layers.h"

namespace fieldscope {

// With the layers that are still to be typed hidden.
Scene without_blank_layers(Scene scene);

// The parameters that the scene's formulas use, in order of first use. Throws BadInput that shows a mistake's place.
std::vector<std::string> parameters_in_use(const Scene& scene);

// Where they may not be read as they were meant, with the places shown as for a terminal.
std::vector<std::string> doubts_about_formulas(const Scene& scene);

// The scene's parameter of that name, which is added if it is new.
Parameter& parameter_named(Scene& scene, const std::string& name);

// Sets the value, and widens the slider's range to hold it.
void set_value(Parameter& parameter, const Decimal& value);
// It becomes complex if the value is.
void set_value(Parameter& parameter, const DecimalComplex& value);

// Whether only maps use it, as a complex parameter needs.
bool may_be_complex(const Scene& scene, const std::string& parameter);
// Throws BadInput if another formula uses a parameter that has an imaginary part.
void check_complex_parameters(const Scene& scene);

// A scene that samples its image takes the new one in its place. Any other gives way to the image, but for its
// analysis.
Scene with_dropped_image(Scene scene, SceneImage image);

// The lowest layer of this kind, or null.
template <class Kind>
Kind* find_layer(Scene& scene) {
  const std::vector<Kind*> found = layers_of<Kind>(scene);
  return found.empty() ? nullptr : found.front();
}

}  // namespace fieldscope
