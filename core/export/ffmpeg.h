// Makes video files by running ffmpeg. Each function throws MissingCapability, with ffmpeg's own words if it fails.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/export/video_format.h"

namespace fieldscope {

// An MP4 file, whatever the video is to become: for a WebM it holds VP9, and for a GIF lossless frames.
struct Clip {
  std::filesystem::path path;
  int frame_count;
};

inline constexpr std::string_view best_encoder = "libx264";

// The best that works here for this video's clips.
std::string_view choose_encoder(const Video& video, VideoFormat format);

// `frame` is asked for the clip's frames in order, from 0.
void encode_clip(const Clip& clip, const Video& video, std::string_view encoder,
                 const std::function<std::span<const Rgba>(int)>& frame);

// Whether it decodes without a fault to all its frames, at the video's size. Does not throw.
bool decodes_whole(const Clip& clip, const Video& video);

// Only a GIF's are encoded again. Counts the result's frames. The paths are absolute, and hold no line break.
void join_clips(const std::vector<Clip>& clips, const Video& video, VideoFormat format,
                const std::filesystem::path& joined);

}  // namespace fieldscope
