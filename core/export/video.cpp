#include "core/export/video.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include <zlib.h>
#include <array>
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/storyboard.h"
#include "core/files/migration.h"
#include "core/files/scene_file.h"
#include "core/files/tracks.h"
#include "core/scene/image.h"
#include "core/timeline/easing.h"
#include "core/timeline/keyframes.h"

namespace fieldscope {
namespace {

constexpr std::string_view steady_brightness_note = ", steady brightness";

// A scene names its image, and the file may change under that name.
uLong checksum(const Image& image) {
  const std::array units{image.offset, image.scale};
  uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(units.data()), sizeof units);
  for (const ImagePlane& plane : image.planes) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(plane.texels.data()), plane.texels.size() * sizeof(float));
  }
  return sum;
}

// So that a mistake need not wait for its frame.
void check_each_key_time(const Scene& scene) {
  constexpr size_t most_checked = 200;
  if (!moves(scene.timeline)) throw BadInput("no track of the timeline has keys that differ, so nothing would move");
  std::set<double> times;
  for (const Track& track : scene.timeline.tracks) {
    for (const Keyframe& key : track.keys) {
      if (times.size() < most_checked) times.insert(key.time);
    }
  }
  for (const double time : times)
    at_place(std::format("at {} s", time), [&] { check_whole_scene(scene_at_time(scene, time)); });
}

}  // namespace

int Video::frame_count() const {
  const int multiple = course == Course::there_and_back ? 2 : 1;
  return multiple * static_cast<int>(std::lround(seconds * fps / multiple));
}

void play_timeline(Video& video, const Scene& scene) {
  const Repetition repeat = scene.timeline.repeat;
  video.kind = Video::Kind::timeline;
  video.scenes = {scene};
  if (repeat == Repetition::bounce) video.course = Video::Course::there_and_back;
  if (repeat == Repetition::loop && video.course == Video::Course::once) video.course = Video::Course::round;
  video.seconds = scene.timeline.length() * (video.course == Video::Course::there_and_back ? 2 : 1);
}

void validate(const Video& video) {
  if (video.kind == Video::Kind::timeline) check_each_key_time(video.scenes[0]);
  if (video.frame_count() < 2 || video.frame_count() > Video::max_frames)
    throw BadInput(std::format("a video must have from 2 to {} frames", Video::max_frames));
  if (std::max(video.size.width, video.size.height) > Video::max_side || video.size.pixels() > Video::max_pixels)
    throw BadInput("a video may be at most 8192x4320 pixels, or as much upright");
  if (video.kind == Video::Kind::timeline) return;
  if (video.kind != Video::Kind::zoom && video.scenes.size() < 2)
    throw BadInput("a flight needs two keyframes or more");
  const Storyboard storyboard(video);
  const Scene first = storyboard.scene_of(0);
  const bool is_one_scene = std::ranges::count(video.scenes, video.scenes[0]) == std::ssize(video.scenes);
  if (is_one_scene && first == storyboard.scene_of(1) && first == storyboard.scene_of(video.frame_count() - 1)) {
    throw BadInput(video.kind == Video::Kind::zoom ? "the view is the home view, so there is nowhere to zoom to"
                                                   : "the video starts and ends alike, so nothing would move");
  }
}

std::string describe(const Video& video) {
  const char* kind = std::array{"zoom", "sweep", "flight", "timeline"}.at(size_t(video.kind));
  // Unpacked, so that a new option does not compile until it is known whether it changes pixels.
  const auto& [samples, launch_budget_ms, avoid_fp64, interactive, interior_detection, display_scale, holds_still, tile,
               exact_counts] = video.options;
  std::string text = std::format("{} of {} frames, {} a second, {}x{}, {} samples, scale {}", kind, video.frame_count(),
                                 video.fps, video.size.width, video.size.height, samples, display_scale);
  if (video.course != Video::Course::once)
    text += video.course == Video::Course::round ? ", round" : ", there and back";
  if (video.easing) text.append(", easing ").append(easing_names().at(size_t(*video.easing)));
  if (video.kind == Video::Kind::flight && Storyboard(video).fades_or_spins()) text += ", with fades and whole turns";
  if (video.is_blurred()) text += std::format(", shutter {} in {} sub-frames", video.shutter_degrees, video.sub_frames);
  if (avoid_fp64) text += ", fp64 avoided";
  if (interactive) text += ", interactive";
  if (!interior_detection) text += ", no interior detection";
  if (video.holds_brightness) text += steady_brightness_note;
  if (video.window)
    text += std::format(", coloured as in a window of {}x{}", video.window->width, video.window->height);
  text += '\n';
  for (const Scene& scene : video.scenes) {
    text.append("\n").append(scene_to_toml(scene));
    if (scene.image.pixels) text += std::format("image {:08x}\n", checksum(*scene.image.pixels));
  }
  return text;
}

std::string with_current_scenes(std::string_view description) {
  std::string text, scene;
  const auto end_scene = [&] {
    try {
      TomlNode root = parse_toml(scene);
      Warnings unheeded;
      text += scene_to_toml(scene_from_root(root, unheeded));
    } catch (const BadInput&) {
      text += scene;
    }
    scene.clear();
  };
  const std::string first_line = std::string(split(scene_to_toml({}), '\n')[0]) + '\n';
  while (!description.empty()) {
    const std::string_view line = description.substr(0, std::min(description.find('\n'), description.size() - 1) + 1);
    description.remove_prefix(line.size());
    const bool is_note = (line.starts_with("image ") || line.starts_with("encoder ")) && line.find('=') == line.npos;
    if (!scene.empty() && (is_note || (line == "\n" && description.starts_with(first_line)))) end_scene();
    (line == first_line || !scene.empty() ? scene : text) += line;
  }
  if (!scene.empty()) end_scene();
  return text;
}

Video as_begun(const Video& video, std::string_view description) {
  for (u32 version = 1; version < scene_format_version; ++version) {
    if (description.find(std::format("\nversion = {}\n", version)) == description.npos) continue;
    Video older = video;
    older.holds_brightness = description.find(steady_brightness_note) != description.npos;
    for (Scene& scene : older.scenes) migrate(scene, version);
    if (with_current_scenes(description).starts_with(describe(older))) return older;
  }
  return video;
}

}  // namespace fieldscope
