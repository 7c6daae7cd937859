// The timeline's menus and boxes: which tracks there are, what each follows, and the key under the playhead.
#pragma once

#include "app/timeline/timeline_editor.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

// Short, and with its layer's number if the scene has several.
std::string track_name(const Scene& scene, std::optional<LayerId> layer, const std::string& path);

// These fill a pop-up, and may throw BadInput. The first returns whether a track was added.
bool draw_track_menu(Scene& scene);
// Returns whether the track is to be removed.
bool draw_track_options(Scene& scene, size_t index, TimelineEditor& editor, ExactBoxes& boxes);

// One row. Returns whether the key is to be removed.
bool draw_key_row(Scene& scene, size_t index, TimelineEditor& editor, ExactBoxes& boxes);

}  // namespace fieldscope
