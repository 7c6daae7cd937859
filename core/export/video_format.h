// The kinds of file that a video is saved as.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "core/export/video.h"

namespace fieldscope {

enum class VideoFormat { mp4, webm, gif, frames };

struct VideoFormatTraits {
  const char* name;
  std::string_view extension;  // In lower case. A folder of frames has none.
  bool loops = false;          // As it is usually shown.
  int most_fps = Video::max_fps;
  int usual_fps = 60;
  Size usual_size{1920, 1080};
};

// In the order of VideoFormat. A GIF counts time in hundredths of a second, and browsers slow down a frame that lasts
// only one. It is also many times the size of the others.
inline constexpr std::array<VideoFormatTraits, 4> video_formats{{
    {.name = "MP4", .extension = ".mp4"},
    {.name = "WebM", .extension = ".webm", .loops = true},
    {.name = "GIF", .extension = ".gif", .loops = true, .most_fps = 50, .usual_fps = 25, .usual_size = {800, 450}},
    {.name = "PNGs"},
}};

inline const VideoFormatTraits& traits_of(VideoFormat format) { return video_formats.at(static_cast<size_t>(format)); }

// By the name's ending. Any other name, and a folder that is there, stand for frames.
VideoFormat video_format_of(const std::filesystem::path& output);

}  // namespace fieldscope
