// The pane on the right, with a tab each for the selected layer, the view, the aids and the analysis.
#pragma once

#include "app/ui/layers/layer_inspector.h"

namespace fieldscope {

class Inspector {
 public:
  void draw(Workspace& workspace, const Readout& readout, LayerEditor& layers, ImVec2 corner, ImVec2 size);
  void turn_to_layer() { tab_ = Tab::layer; }

 private:
  enum class Tab { layer, view, figure, explore, analysis };

  void draw_tabs();

  Tab tab_ = Tab::layer;
  LayerInspector layer_;
  ExactBoxes boxes_;
};

}  // namespace fieldscope
