// Saves a video so that a job can be interrupted, resumed, and shared among processes.
#pragma once

#include <filesystem>

#include "core/export/progress.h"
#include "core/export/video.h"

namespace fieldscope {

// From `first` up to but not including `end`.
struct FrameRange {
  int first, end;
};

struct VideoReport {
  int frames_drawn = 0;       // Not counting those found on disk.
  int pictures_computed = 0;  // Key images, or frames that were computed directly.
  double draw_ms = 0;         // Without encoding and writing.
  ExportWarnings warnings;
};

// Whether `file` is `output`, or one of the frames or clips that go with it.
bool is_written_by_video(const std::filesystem::path& output, const std::filesystem::path& file);

// `output` is an MP4, WebM or GIF file, whose clips wait in a folder beside it until they are joined, or else a folder
// for numbered PNGs. Without it, frames are drawn and dropped. Whatever is already there must be of the same video, or
// this throws BadInput; it is checked, and kept if it is whole. With `part`, only those frames are drawn, and no clips
// are joined. A format that loops leaves out an end that looks like the start.
VideoReport write_video(Backend& backend, const Video& video, const std::optional<std::filesystem::path>& output,
                        std::optional<FrameRange> part, const Progress& progress);

}  // namespace fieldscope
