// Makes MP4 files by running ffmpeg. Each function throws MissingCapability, with ffmpeg's own words if it fails.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/export/video.h"

namespace fieldscope {

struct Clip {
  std::filesystem::path path;
  int frame_count;
};

inline constexpr std::string_view best_encoder = "libx264";

// The best H.264 encoder that works here for this video.
std::string_view choose_encoder(const Video& video);

// `frame` is asked for the clip's frames in order, from 0.
void encode_clip(const Clip& clip, const Video& video, std::string_view encoder,
                 const std::function<std::span<const Rgba>(int)>& frame);

// Whether it decodes without a fault to all its frames, at the video's size. Does not throw.
bool decodes_whole(const Clip& clip, const Video& video);

// Without encoding them again, and counting the result's frames. The paths are absolute, and hold no line break.
void join_clips(const std::vector<Clip>& clips, const Video& video, const std::filesystem::path& joined);

}  // namespace fieldscope
