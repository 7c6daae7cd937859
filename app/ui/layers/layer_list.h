// The list of layers: a row for each, with its colour, its formula and its switch.
#pragma once

#include "app/ui/layers/layer_editor.h"

namespace fieldscope {

// What the list cannot do itself.
struct ListRequests {
  bool image = false;      // For a new layer.
  bool inspector = false;  // Of the selected layer.
};

// Scrolls once it would be higher than `most_height`.
ListRequests draw_layer_list(LayerEditor& editor, Workspace& workspace, const RenderStatus& status, float most_height);

}  // namespace fieldscope
