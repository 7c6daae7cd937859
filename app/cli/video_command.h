// `fieldscope video`: a timeline, a zoom, a sweep or a flight, as an MP4 or numbered PNGs.
#pragma once

#include "app/cli/command.h"

namespace fieldscope {

Command video_command();

}  // namespace fieldscope
