// The choice above the list of layers: the two planes of a map, or the formulas.
#pragma once

#include "app/ui/layers/layer_editor.h"

namespace fieldscope {

void draw_mode_switch(Workspace& workspace, LayerEditor& layers);

}  // namespace fieldscope
