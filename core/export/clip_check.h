// Tells a whole clip from a damaged one. Decoding alone would miss some damage, so a clip carries a checksum.
#pragma once

#include <string>

#include "core/export/ffmpeg.h"

namespace fieldscope {

// Appends the checksum, as a box that players skip. It also covers `identity`, which says whose frames these are.
void seal_clip(const std::filesystem::path& path, const std::string& identity);

// A clip with no checksum, as an older version leaves, is decoded instead.
bool is_whole_clip(const Clip& clip, const Video& video, const std::string& identity);

}  // namespace fieldscope
