#include "app/cli/video_command.h"

#include <algorithm>
#include <memory>

#include "app/cli/compute_options.h"
#include "app/cli/outputs.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scene_options.h"
#include "app/common/scene_formulas.h"
#include "app/common/sweep.h"
#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/export/automatic_settings.h"
#include "core/export/video_format.h"
#include "core/export/video_output.h"
#include "core/timeline/easing.h"

namespace fieldscope {
namespace {

using Text = const std::string&;

struct Sweep {
  std::string name, from, to;
};

struct VideoJob {
  SceneOptions scene;
  ComputeOptions compute;
  Video video;
  std::optional<Sweep> sweep;
  std::vector<std::string> keyframes;
  std::optional<FrameRange> part;
  std::optional<int> fps, device, sub_frames;
  std::optional<double> seconds, shutter_degrees;
  bool zooms = false;
  std::optional<std::filesystem::path> output;
  std::optional<OutputFile> stats;
};

Sweep read_sweep(Text text) {
  const auto sides = split(text, '=');
  const auto ends = split(sides.size() == 2 ? sides[1] : "", ':');
  if (ends.size() != 2) throw BadInput(quoted_excerpt(text) + " is not of the form a=0:2.5");
  for (const std::string_view end : ends) {
    if (const auto doubt = doubt_about_comma(end, fractal_radius)) print_warnings({"--sweep: " + *doubt});
  }
  return {read_name(sides[0]), std::string(ends[0]), std::string(ends[1])};
}

FrameRange read_frames(Text text) {
  const auto ends = split(text, ':');
  if (ends.size() != 2) throw BadInput(quoted_excerpt(text) + " is not of the form 0:600");
  const auto number = [](std::string_view end, int otherwise) {
    return trimmed(end).empty() ? otherwise : static_cast<int>(evaluate_count(end, 0, Video::max_frames));
  };
  const FrameRange range{number(ends[0], 0), number(ends[1], Video::max_frames)};
  if (range.first >= range.end) throw BadInput("A:B runs from frame A up to but not including B, so B must be larger");
  return range;
}

void choose_timeline(const VideoJob& job, const Scene& scene, Video& video) {
  if (job.scene.names_a_time()) throw BadInput("--time holds the timeline still; for a part of it, give --frames");
  play_timeline(video, scene);
  video.seconds = job.seconds.value_or(video.seconds);
  for (const std::string& path : job.scene.overridden_tracks(scene))
    print_warnings({"The timeline moves " + path + ", so the option that sets it has no effect."});
}

Video video_of(VideoJob& job) {
  Video video = job.video;
  const VideoFormatTraits& format = traits_of(job.output ? video_format_of(*job.output) : VideoFormat::frames);
  video.size = job.compute.size.value_or(format.usual_size);
  video.fps = job.fps.value_or(format.usual_fps);
  video.options = job.compute.render;
  video.seconds = job.seconds.value_or(video.seconds);
  video.sub_frames = job.sub_frames.value_or(video.sub_frames);
  video.shutter_degrees = job.shutter_degrees.value_or(job.sub_frames ? Video::usual_shutter_degrees : 0);
  if (job.sweep && !job.keyframes.empty()) throw BadInput("--sweep and --keyframe conflict: choose one kind of video");
  const bool has_legs = job.sweep || !job.keyframes.empty();
  if (job.zooms && has_legs) throw BadInput("--zoom conflicts with --sweep and --keyframe: choose one kind of video");
  if (video.easing && !has_legs)
    throw BadInput("--easing needs --sweep or --keyframe; a timeline's keys have their own");
  if (job.keyframes.empty()) {
    const Scene scene = job.scene.scene(video.size);
    video.kind = job.sweep ? Video::Kind::sweep : Video::Kind::zoom;
    video.scenes = job.sweep ? sweep_ends(scene, job.sweep->name, job.sweep->from, job.sweep->to) : std::vector{scene};
    if (!job.sweep && !job.zooms && !scene.timeline.tracks.empty()) choose_timeline(job, scene, video);
    return video;
  }
  video.kind = Video::Kind::flight;
  if (!job.scene.file().empty()) job.keyframes.insert(job.keyframes.begin(), job.scene.file());
  for (const std::string& file : job.keyframes) video.scenes.push_back(job.scene.for_file(file).scene(video.size));
  return video;
}

void check_files(const VideoJob& job, const Video& video) {
  std::vector<std::string> inputs = job.keyframes;
  for (const Scene& scene : video.scenes) {
    require_image(scene);
    std::ranges::copy(job.scene.inputs(scene), std::back_inserter(inputs));
  }
  require_distinct({job.stats}, inputs);
  if (!job.output) return;
  if (job.stats && is_written_by_video(*job.output, job.stats->path())) {
    throw BadInput("two outputs name the same file, '" + job.stats->path().string() + "'");
  }
  // Frames in a folder are only ever added to, so one of them may well be a keyframe.
  if (std::error_code none; is_regular_file(*job.output, none)) require_distinct({OutputFile(*job.output)}, inputs);
}

Stats video_stats(Backend& backend, const Video& video, const VideoReport& report) {
  return {{"backend", backend.info().name},
          {"device", backend.info().device},
          {"frames", std::uint64_t(video.frame_count())},
          {"frames_drawn", std::uint64_t(report.frames_drawn)},
          {"pictures_computed", std::uint64_t(report.pictures_computed)},
          {"draw_ms", report.draw_ms},
          {"longest_launch_ms", backend.launch_stats().longest_ms},
          {"peak_device_bytes", std::uint64_t{backend.peak_device_bytes()}},
          {"peak_host_bytes", std::uint64_t{peak_resident_bytes()}}};
}

void lock_to_first_scene(Backend& backend, Video& video, const Progress& progress) {
  lock_colours(backend, video.scenes[0], video.size, video.options, progress.held_at(0));
  const std::vector<FractalLayer*> locked = layers_of<FractalLayer>(video.scenes[0]);
  for (Scene& scene : video.scenes) {
    const std::vector<FractalLayer*> fractals = layers_of<FractalLayer>(scene);
    for (size_t at = 0; at < std::min(fractals.size(), locked.size()); ++at)
      fractals[at]->colouring.fit = locked[at]->colouring.fit;
  }
}

void make_video(VideoJob& job) {
  Video video = video_of(job);
  if (!job.output && !job.stats)
    throw BadInput("there is nothing to write: give -o OUT.mp4, -o FOLDER or --stats OUT.json");
  check_files(job, video);
  if (job.device && job.compute.backend == BackendChoice::cpu) throw BadInput("--device and --backend cpu conflict");

  // A second try resumes from the frames that the first has written.
  with_backend(job.device ? BackendChoice::cuda : job.compute.backend, job.device.value_or(0), [&](Backend& backend) {
    VideoReport report;
    with_progress_bar([&](const Progress& progress) {
      if (job.scene.locks_colours()) lock_to_first_scene(backend, video, progress);
      report = write_video(backend, video, job.output, job.part, progress);
    });
    print_warnings(report.warnings);
    if (job.stats) write_json(*job.stats, video_stats(backend, video, report));
  });
}

OptionGroup motion_group(VideoJob* job) {
  return {"Motion (default the scene's timeline, or else a zoom from the home view to the scene's)",
          {{"--sweep", "a=FROM:TO", "Sweep a parameter, a Julia set's c, or a key such as layer.1.bailout",
            [job](Text text) { job->sweep = read_sweep(text); }},
           {"--keyframe", "FILE", "Fly through these scenes; give two or more",
            [job](Text path) { job->keyframes.push_back(path); }, true},
           {"--easing", "NAME", "Of a sweep or a flight: " + listed(easing_names()) + " (default linear; ease)",
            [job](Text text) { job->video.easing = read_easing(text); }},
           {"--zoom", "", "Zoom from the home view, although the scene has a timeline",
            [job](Text text) { job->zooms = text == "on"; }},
           {"--seconds", "S", "The length (default the timeline's, or 10)",
            [job](Text text) { job->seconds = evaluate_number(text, Video::min_seconds, Video::max_seconds); }},
           {"--fps", "N", "Frames a second (default 60; for a GIF, 25)",
            [job](Text text) { job->fps = static_cast<int>(evaluate_count(text, 1, Video::max_fps)); }},
           {"--there-and-back", "", "Return to the start within that length, for playing in a loop",
            [job](Text) { job->video.course = Video::Course::there_and_back; }},
           {"--shutter", "DEG", "Motion blur: at 360 the shutter is open for a frame's whole time (default 0)",
            [job](Text text) { job->shutter_degrees = evaluate_shutter(text); }},
           {"--sub-frames", "N", "The moments averaged while it is open (default 8); alone, it opens it to 180",
            [job](Text text) { job->sub_frames = static_cast<int>(evaluate_count(text, 1, Video::max_sub_frames)); }}}};
}

OptionGroup output_group(VideoJob* job) {
  constexpr int most_devices = 1024;
  return {
      "Output",
      {{"-o,--output", "OUT|FOLDER", "The video, as .mp4, .webm or .gif; or numbered PNGs. The same command resumes it",
        [job](Text path) { job->output = path; }},
       {"--frames", "A:B", "Only frames A to B-1, counted from 0", [job](Text text) { job->part = read_frames(text); }},
       {"--device", "N", "The GPU, as `fieldscope devices` numbers them",
        [job](Text text) { job->device = static_cast<int>(evaluate_count(text, 0, most_devices)); }},
       {"--stats", "OUT.json", "Counts and times. Without -o, frames are drawn and dropped",
        [job](Text path) { job->stats.emplace(path); }}}};
}

}  // namespace

Command video_command() {
  const auto job = std::make_shared<VideoJob>();
  std::vector<OptionGroup> groups = job->scene.groups_with_lock();
  groups.push_back(motion_group(job.get()));
  groups.push_back(job->compute.group("A frame's size in pixels (default 1920x1080; for a GIF, 800x450)"));
  groups.back().options.push_back(job->compute.scale_option());
  groups.push_back(output_group(job.get()));
  return {
      .name = "video",
      .summary = "Play a scene's timeline, or make a zoom, a sweep or a flight, as an MP4, WebM, GIF or numbered PNGs",
      .examples =
          "  fieldscope video --mandelbrot --center 0,1 --span 1e-30 --seconds 30 -o zoom.mp4\n"
          "  fieldscope video animated.toml --shutter 180 -o blurred.mp4\n"
          "  fieldscope video --julia 0 --sweep c=-0.8+0.156i:-0.7+0.3i -o julia.mp4\n"
          "  fieldscope video --plot 'y = sin(x + a)' --sweep a=0:2pi --seconds 2 -o wave.gif\n"
          "  fieldscope video --keyframe a.toml --keyframe b.toml --keyframe c.png -o flight.mp4\n"
          "  fieldscope video deep.toml --frames 0:300 --device 1 -o frames",
      .groups = groups,
      .run = [job] { make_video(*job); }};
}

}  // namespace fieldscope
