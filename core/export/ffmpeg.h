// Makes MP4 files by running ffmpeg. Each function throws MissingCapability, with ffmpeg's own words if it fails.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "core/export/video.h"

namespace fieldscope {

struct Clip {
  std::filesystem::path path;
  int frame_count;
};

// As H.264. `frame` is asked for the clip's frames in order, from 0.
void encode_clip(const Clip& clip, const Video& video, const std::function<std::span<const Rgba>(int)>& frame);

// Without encoding them again. The paths are absolute, and hold no line break.
void join_clips(const std::vector<Clip>& clips, const Video& video, const std::filesystem::path& joined);

}  // namespace fieldscope
