#include "core/export/video_output.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <format>
#include <fstream>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/export/clip_check.h"
#include "core/export/frame_maker.h"
#include "core/export/looping.h"
#include "core/files/open_file.h"
#include "core/io/formats.h"
#include "core/io/png_text.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

// An interruption loses at most this many frames. H.264 starts afresh about as often anyway.
constexpr int clip_frames = 120;
constexpr const char* job_name = "fieldscope-job.txt";

std::string clip_name(FrameRange range) { return std::format("clip-{:06}-{:06}.mp4", range.first, range.end); }

bool is_frame_or_clip(const fs::path& path) {
  const std::string name = path.filename().string();
  return (name.starts_with("frame-") && name.ends_with(".png")) ||
         (name.starts_with("clip-") && name.ends_with(".mp4"));
}

// Where the frames or the clips go.
fs::path work_folder(const fs::path& output) {
  if (video_format_of(output) == VideoFormat::frames) return output;
  return fs::absolute(output) += ".parts";
}

void check_output(const Video& video, const fs::path& output) {
  const VideoFormat format = video_format_of(output);
  if (format == VideoFormat::frames && output.has_extension() && !fs::is_directory(output)) {
    throw BadInput(
        "a video is saved as NAME.mp4, NAME.webm or NAME.gif, or as PNG frames in a folder such as NAME/, not as " +
        quoted_excerpt(lower_case(output.extension().string())));
  }
  if (const VideoFormatTraits& traits = traits_of(format); video.fps > traits.most_fps)
    throw BadInput(std::format("a {} plays at most {} frames a second", traits.name, traits.most_fps));
  if (format == VideoFormat::mp4 && (video.size.width % 2 != 0 || video.size.height % 2 != 0))
    throw BadInput("an MP4's width and height must be even");
}

std::string first_difference(std::string_view theirs, std::string_view ours) {
  constexpr size_t longest = 200;
  const auto their_lines = split(theirs, '\n'), our_lines = split(ours, '\n');
  const auto [their_line, our_line] = std::ranges::mismatch(their_lines, our_lines);
  const auto shown = [](auto line, auto end) {
    return line == end || line->empty() ? "nothing" : "'" + std::string(line->substr(0, longest)) + "'";
  };
  return std::format("its {} has {} where this one has {}", job_name, shown(their_line, their_lines.end()),
                     shown(our_line, our_lines.end()));
}

std::string job_in(const fs::path& folder) {
  std::ifstream file(folder / job_name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Makes `folder` this job's, or throws BadInput if it is another's. Returns the job as it is written there.
std::string claim(const fs::path& folder, const std::string& job) {
  std::error_code error;
  fs::create_directory(folder, error);
  if (error) throw BadInput(std::format("cannot make the folder '{}': {}", folder.string(), error.message()));
  // In this order, because a part that runs beside this one writes the job before its first frame.
  const bool has_frames = std::any_of(fs::directory_iterator(folder), {}, is_frame_or_clip);
  if (!has_frames && !fs::exists(folder / job_name)) OutputFile(folder / job_name).write({job});
  std::string found = job_in(folder);
  if (found != job && with_current_scenes(found) != job) {
    throw BadInput(std::format("'{}' holds the work of a different video: {}. Delete it, or choose another name",
                               folder.string(), first_difference(with_current_scenes(found), job)));
  }
  return found;
}

// Whatever else someone has put there stays.
void remove_parts(const fs::path& folder) {
  std::error_code ignored;  // The video is safe.
  for (const fs::path& path : std::vector<fs::path>(fs::directory_iterator(folder, ignored), {})) {
    if (is_frame_or_clip(path) || is_draft(path) || path.filename() == job_name) fs::remove(path, ignored);
  }
  fs::remove(folder, ignored);
}

// In order, and the longest first of those that start together.
std::deque<FrameRange> clips_in(const fs::path& folder, int frame_count) {
  std::deque<FrameRange> clips;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const auto fields = split(name, '-');
    if (fields.size() != 3) continue;
    FrameRange range{};
    std::from_chars(fields[1].begin(), fields[1].end(), range.first);
    std::from_chars(fields[2].begin(), fields[2].end(), range.end);
    if (name == clip_name(range) && range.first < range.end && range.end <= frame_count) clips.push_back(range);
  }
  std::ranges::sort(clips, {}, [](FrameRange range) { return std::pair(range.first, -range.end); });
  return clips;
}

class VideoWriter {
 public:
  VideoWriter(Backend& backend, const Video& video, FrameRange range, const Progress& progress)
      : video_(video),
        progress_(progress),
        range_(range),
        current_(range.first),
        maker_(backend, video, {[this](double) { reach(current_); }, progress.note}) {}

  void drop_frames() {
    for (int number = range_.first; number < range_.end; ++number) draw(number);
  }

  void write_pngs(const fs::path& folder) {
    claim(folder, describe(video_));
    for (int number = range_.first; number < range_.end; ++number) {
      const fs::path path = folder / std::format("frame-{:06}.png", number);
      reach(number);
      if (fs::exists(path)) {
        if (is_whole_png(path, video_.size)) continue;
        damaged_.push_back(path.filename().string());
      }
      const OutputFile file(path);
      write_png(file, draw(number), video_.size, scene_text_for(file.folder(), maker_.storyboard().scene_of(number)));
    }
  }

  void write_file(const fs::path& path, VideoFormat format, bool joins) {
    const OutputFile file(path);
    const fs::path folder = work_folder(path);
    if (folder.string().find_first_of("\r\n") != std::string::npos)
      throw BadInput("a video's path may not hold a line break");
    // Many players would stop where one encoder's clip follows another's.
    const std::string_view encoder = choose_encoder(video_, format);
    const std::string job = describe(video_) + (encoder == best_encoder ? "" : std::format("encoder {}\n", encoder));
    const std::vector<Clip> clips = complete_clips(folder, claim(folder, job), encoder);
    if (!joins) return;
    file.produce([&](const fs::path& draft) {
      join_clips(clips, video_, format, draft);
      flush_to_disk(draft);
    });
    remove_parts(folder);
  }

  VideoReport report() const {
    ExportWarnings warnings = maker_.warnings();
    for (const Scene& scene : video_.scenes) add_image_warning(scene, warnings);
    if (!damaged_.empty()) {
      warnings.insert(damaged_.size() == 1 ? damaged_[0] + " was damaged, and has been drawn again."
                                           : std::format("{} and {} more were damaged, and have been drawn again.",
                                                         damaged_[0], damaged_.size() - 1));
    }
    return {frames_drawn_, maker_.pictures_computed(), draw_ms_, warnings};
  }

 private:
  void reach(int frame) {
    current_ = frame;
    progress_(double(frame - range_.first) / (range_.end - range_.first));
  }

  std::span<const Rgba> draw(int number) {
    const Stopwatch clock;
    current_ = number;
    const std::span<const Rgba> pixels = maker_.frame(number);
    ++frames_drawn_;
    draw_ms_ += clock.elapsed_ms();
    return pixels;
  }

  // Encodes the gaps between the whole clips that are there. Returns a chain of clips that covers the range.
  std::vector<Clip> complete_clips(const fs::path& folder, const std::string& job, std::string_view encoder) {
    std::deque<FrameRange> found = clips_in(folder, video_.frame_count());
    std::vector<Clip> chain;
    for (int first = range_.first; first < range_.end;) {
      reach(first);
      while (!found.empty() && found.front().first < first) found.pop_front();
      const int next = found.empty() ? range_.end : found.front().first;
      const bool is_there = next == first;
      const int end =
          is_there ? found.front().end : std::min({(first / clip_frames + 1) * clip_frames, next, range_.end});
      const Clip clip{folder / clip_name({first, end}), end - first};
      const std::string identity = job + clip_name({first, end});
      if (!is_there) {
        OutputFile(clip.path).produce([&](const fs::path& draft) {
          encode_clip({draft, clip.frame_count}, video_, encoder, [&](int number) { return draw(first + number); });
          seal_clip(draft, identity);
        });
      } else if (!is_whole_clip(clip, video_, identity)) {
        // It is not deleted: the check may only have been interrupted.
        damaged_.push_back(clip.path.filename().string());
        found.pop_front();
        continue;
      }
      chain.push_back(clip);
      first = end;
    }
    return chain;
  }

  const Video& video_;
  const Progress& progress_;
  FrameRange range_;
  int current_;
  FrameMaker maker_;
  int frames_drawn_ = 0;
  double draw_ms_ = 0;
  std::vector<std::string> damaged_;
};

}  // namespace

bool is_written_by_video(const fs::path& output, const fs::path& file) {
  const fs::path folder = work_folder(output), target = through_links(file);
  const bool is_inside = is_same_file(target.parent_path() / "", folder / "");
  return is_same_file(file, output) || is_same_file(file / "", folder / "") ||
         (is_inside && (is_frame_or_clip(target) || target.filename() == job_name));
}

VideoReport write_video(Backend& backend, const Video& video, const std::optional<fs::path>& output,
                        std::optional<FrameRange> part, const Progress& progress) {
  validate(video);
  const int count = video.frame_count();
  if (part && part->first >= count)
    throw BadInput(std::format("the video's frames are numbered from 0 to {}", count - 1));
  if (output) check_output(video, *output);
  // A mistake in a scene must not leave a folder claimed, or wait for its keyframe.
  for (const Scene& scene : video.scenes) Renderer(backend).show(scene, survey_size_for(video.size), video.options);

  const VideoFormat format = output ? video_format_of(*output) : VideoFormat::frames;
  Video begun = video;
  if (traits_of(format).loops && video.course == Video::Course::once && ends_as_it_begins(backend, video, progress))
    begun.course = Video::Course::round;
  if (output) begun = as_begun(begun, job_in(work_folder(*output)));
  VideoWriter writer(backend, begun, part ? FrameRange{part->first, std::min(part->end, count)} : FrameRange{0, count},
                     progress);
  if (!output) {
    writer.drop_frames();
  } else if (format == VideoFormat::frames) {
    writer.write_pngs(*output);
  } else {
    writer.write_file(*output, format, !part);
  }
  return writer.report();
}

}  // namespace fieldscope
