// The row of a typed layer. What is typed there decides its kind, but nothing half typed fills the picture.
#pragma once

#include "app/ui/layers/layer_controls.h"

namespace fieldscope {

// `formula` is the layer's.
void draw_typed_row(const LayerContent& layer, const std::string& formula, const char* hint, Inspection& inspection);
void draw_typed_remarks(Inspection& inspection);

// Of the text in the row.
void become_field(Inspection& inspection);
// Or a curve or a flow, if the text is one.
void become_plot(const std::string& relation, Inspection& inspection);

}  // namespace fieldscope
