// The row of a plot or a field. What is typed there decides the layer's kind, but nothing half typed fills the picture.
#pragma once

#include "app/ui/layers/layer_controls.h"

namespace fieldscope {

// `formula` is the layer's.
void draw_typed_row(const LayerContent& layer, const std::string& formula, const char* hint, Inspection& inspection);
void draw_typed_remarks(Inspection& inspection);

// Of the text in the row.
void become_field(Inspection& inspection);
void become_plot(const std::string& relation, Inspection& inspection);

}  // namespace fieldscope
