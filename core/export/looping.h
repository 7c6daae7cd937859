// Tells whether a video that is played in a loop would show one picture twice.
#pragma once

#include "core/export/progress.h"
#include "core/export/video.h"

namespace fieldscope {

// Whether its last frame looks like its first, as after a sweep through a whole period.
bool ends_as_it_begins(Backend& backend, const Video& video, const Progress& progress);

}  // namespace fieldscope
