// All of the selected layer that its row does not show.
#pragma once

#include "app/ui/formula_reading.h"
#include "app/ui/layers/layer_editor.h"

namespace fieldscope {

class LayerInspector {
 public:
  void draw(LayerEditor& editor, Scene& scene, const RenderStatus& status);

 private:
  FormulaReading reading_;
  ExactBoxes boxes_;
};

}  // namespace fieldscope
