#include "core/export/video_output.h"

#include <algorithm>
#include <charconv>
#include <format>
#include <fstream>
#include <map>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/export/ffmpeg.h"
#include "core/export/frame_maker.h"
#include "core/files/open_file.h"
#include "core/io/formats.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

// An interruption loses at most this many frames. H.264 starts afresh about as often anyway.
constexpr int clip_frames = 120;
constexpr const char* job_name = "fieldscope-job.txt";

std::string clip_name(FrameRange range) { return std::format("clip-{:06}-{:06}.mp4", range.first, range.end); }

bool is_frame_or_clip(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  return (name.starts_with("frame-") && name.ends_with(".png")) ||
         (name.starts_with("clip-") && name.ends_with(".mp4"));
}

// Makes `folder` this video's, or throws BadInput if it is another's.
void claim(const fs::path& folder, const Video& video) {
  std::error_code error;
  fs::create_directory(folder, error);
  if (error) throw BadInput(std::format("cannot make the folder '{}': {}", folder.string(), error.message()));
  const std::string job = describe(video);
  // In this order, because a part that runs beside this one writes the job before its first frame.
  const bool has_frames = std::any_of(fs::directory_iterator(folder), {}, is_frame_or_clip);
  if (!has_frames && !fs::exists(folder / job_name)) OutputFile(folder / job_name).write({job});
  std::ifstream file(folder / job_name, std::ios::binary);
  if (std::string(std::istreambuf_iterator<char>(file), {}) != job) {
    throw BadInput(
        std::format("'{}' holds the work of a different video; delete it, or choose another name", folder.string()));
  }
}

// The end of the longest clip that starts at each frame.
std::map<int, int> clips_in(const fs::path& folder) {
  std::map<int, int> ends;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const auto fields = split(name, '-');
    if (fields.size() != 3) continue;
    FrameRange range{};
    std::from_chars(fields[1].begin(), fields[1].end(), range.first);
    std::from_chars(fields[2].begin(), fields[2].end(), range.end);
    if (name == clip_name(range) && range.first < range.end) ends[range.first] = std::max(ends[range.first], range.end);
  }
  return ends;
}

class VideoWriter {
 public:
  VideoWriter(Backend& backend, const Video& video, FrameRange range, const Progress& progress)
      : video_(video), range_(range), current_(range.first), maker_(backend, video, [this, &progress](double) {
          progress(double(current_ - range_.first) / (range_.end - range_.first));
        }) {}

  void drop_frames() {
    for (int number = range_.first; number < range_.end; ++number) draw(number);
  }

  void write_pngs(const fs::path& folder) {
    claim(folder, video_);
    for (int number = range_.first; number < range_.end; ++number) {
      const fs::path path = folder / std::format("frame-{:06}.png", number);
      if (fs::exists(path)) continue;
      const OutputFile file(path);
      write_png(file, draw(number), video_.size, scene_text_for(file.folder(), maker_.timeline().scene_of(number)));
    }
  }

  void write_mp4(const fs::path& path, bool joins) {
    if (video_.size.width % 2 != 0 || video_.size.height % 2 != 0)
      throw BadInput("an MP4's width and height must be even");
    const OutputFile file(path);
    const fs::path folder = fs::absolute(path) += ".parts";
    if (folder.string().find_first_of("\r\n") != std::string::npos)
      throw BadInput("an MP4's path may not hold a line break");
    claim(folder, video_);
    const std::vector<Clip> clips = complete_clips(folder);
    if (!joins) return;
    file.produce([&](const fs::path& draft) { join_clips(clips, video_, draft); });
    fs::remove_all(folder);
  }

  VideoReport report() const { return {frames_drawn_, maker_.pictures_computed(), draw_ms_, maker_.warnings()}; }

 private:
  std::span<const Rgba> draw(int number) {
    const Stopwatch clock;
    current_ = number;
    const std::span<const Rgba> pixels = maker_.frame(number);
    ++frames_drawn_;
    draw_ms_ += clock.elapsed_ms();
    return pixels;
  }

  // Encodes the gaps between the clips that are there. Returns a chain of clips that covers the range.
  std::vector<Clip> complete_clips(const fs::path& folder) {
    const std::map<int, int> ends = clips_in(folder);
    std::vector<Clip> chain;
    for (int first = range_.first; first < range_.end; first += chain.back().frame_count) {
      const auto next = ends.lower_bound(first);
      const int next_first = next == ends.end() ? range_.end : next->first;
      const bool is_there = next_first == first;
      const int end =
          is_there ? next->second : std::min({(first / clip_frames + 1) * clip_frames, next_first, range_.end});
      chain.push_back({folder / clip_name({first, end}), end - first});
      if (is_there) continue;
      OutputFile(chain.back().path).produce([&](const fs::path& draft) {
        encode_clip({draft, end - first}, video_, [&](int number) { return draw(first + number); });
      });
    }
    return chain;
  }

  const Video& video_;
  FrameRange range_;
  int current_;
  FrameMaker maker_;
  int frames_drawn_ = 0;
  double draw_ms_ = 0;
};

}  // namespace

VideoReport write_video(Backend& backend, const Video& video, const std::optional<fs::path>& output,
                        std::optional<FrameRange> part, const Progress& progress) {
  validate(video);
  const int count = video.frame_count();
  if (part && part->first >= count)
    throw BadInput(std::format("the video's frames are numbered from 0 to {}", count - 1));
  const std::string extension = output ? lower_case(output->extension().string()) : "";
  if (output && !extension.empty() && extension != ".mp4" && !fs::is_directory(*output)) {
    throw BadInput("a video is saved as NAME.mp4, or as PNG frames in a folder such as NAME/, not as " +
                   quoted_excerpt(extension));
  }
  // A mistake in a scene must not leave a folder claimed, or wait for its keyframe.
  for (const Scene& scene : video.scenes) Renderer(backend).show(scene, survey_size_for(video.size), video.options);

  VideoWriter writer(backend, video, part ? FrameRange{part->first, std::min(part->end, count)} : FrameRange{0, count},
                     progress);
  if (!output) {
    writer.drop_frames();
  } else if (extension == ".mp4") {
    writer.write_mp4(*output, !part);
  } else {
    writer.write_pngs(*output);
  }
  return writer.report();
}

}  // namespace fieldscope
