#include "core/export/video_format.h"

#include <algorithm>

#include "core/base/text.h"

namespace fieldscope {

VideoFormat video_format_of(const std::filesystem::path& output) {
  const std::string extension = lower_case(output.extension().string());
  const auto* const found = std::ranges::find(video_formats, extension, &VideoFormatTraits::extension);
  std::error_code missing;
  if (found == video_formats.end() || std::filesystem::is_directory(output, missing)) return VideoFormat::frames;
  return static_cast<VideoFormat>(found - video_formats.begin());
}

}  // namespace fieldscope
