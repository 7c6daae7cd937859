#include "core/export/video.h"

#include <algorithm>
#include <cmath>
#include <format>

#include <zlib.h>
#include <array>
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/migration.h"
#include "core/files/scene_file.h"
#include "core/files/scene_numbers.h"
#include "core/math/big_float.h"
#include "core/scene/image.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

// A dive's target starts at most this share of the frame from its middle, and drifts there within these octaves. Any
// farther or faster, and a frame would show what an earlier one did not.
constexpr double farthest_offset = 0.35, least_drift_octaves = 4, most_drift_octaves = 6;

constexpr std::string_view steady_brightness_note = ", steady brightness";

double octaves_between(const View& from, const View& to) {
  return (BigFloat(from.span, 64) / BigFloat(to.span, 64)).log2_magnitude();
}

// Speeds up evenly over the first `ramp` of the time, and slows over the last.
double eased(double time, double ramp) {
  if (time > 0.5) return 1 - eased(1 - time, ramp);
  return (time < ramp ? time * time / (2 * ramp) : time - ramp / 2) / (1 - ramp);
}

// A scene names its image, and the file may change under that name.
uLong checksum(const Image& image) {
  const std::array units{image.offset, image.scale};
  uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(units.data()), sizeof units);
  for (const ImagePlane& plane : image.planes) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(plane.texels.data()), plane.texels.size() * sizeof(float));
  }
  return sum;
}

// Where a zoom starts: at home, turned and mirrored as the scene is, but not stretched.
View first_view(const Scene& scene) {
  const View& target = scene.view;
  const View home = home_view(scene);
  View start = target;
  start.center = home.center;
  start.span = home.span;
  if (target.width)
    start.width = (BigFloat(*target.width, 64) / BigFloat(target.span, 64) * BigFloat(home.span, 64)).to_decimal(12);
  start.transform = glm::determinant(target.transform) < 0 ? upside_down({}) : ViewTransform();
  return start;
}

// The leg between two of `scenes` that `place` is in, and how far along it.
std::pair<size_t, double> leg_at(double place, const std::vector<Scene>& scenes) {
  const auto legs = double(scenes.size() - 1);
  const double leg = std::min(std::floor(place * legs), legs - 1);
  return {static_cast<size_t>(leg), place * legs - leg};
}

}  // namespace

int Video::frame_count() const {
  const int multiple = course == Course::there_and_back ? 2 : 1;
  return multiple * static_cast<int>(std::lround(seconds * fps / multiple));
}

void validate(const Video& video) {
  if (video.frame_count() < 2 || video.frame_count() > Video::max_frames)
    throw BadInput(std::format("a video must have from 2 to {} frames", Video::max_frames));
  if (std::max(video.size.width, video.size.height) > Video::max_side || video.size.pixels() > Video::max_pixels)
    throw BadInput("a video may be at most 8192x4320 pixels, or as much upright");
  if (video.kind != Video::Kind::zoom && video.scenes.size() < 2)
    throw BadInput("a flight needs two keyframes or more");
  const Timeline timeline(video);
  const Scene first = timeline.scene_of(0);
  const bool is_one_scene = std::ranges::count(video.scenes, video.scenes[0]) == std::ssize(video.scenes);
  if (is_one_scene && first == timeline.scene_of(1) && first == timeline.scene_of(video.frame_count() - 1)) {
    throw BadInput(video.kind == Video::Kind::zoom ? "the view is the home view, so there is nowhere to zoom to"
                                                   : "the video starts and ends alike, so nothing would move");
  }
}

std::string describe(const Video& video) {
  const char* kind = video.kind == Video::Kind::zoom ? "zoom" : video.kind == Video::Kind::sweep ? "sweep" : "flight";
  // Unpacked, so that a new option does not compile until it is known whether it changes pixels.
  const auto& [samples, launch_budget_ms, avoid_fp64, interactive, interior_detection, display_scale, holds_still, tile,
               exact_counts] = video.options;
  std::string text = std::format("{} of {} frames, {} a second, {}x{}, {} samples, scale {}", kind, video.frame_count(),
                                 video.fps, video.size.width, video.size.height, samples, display_scale);
  if (video.course != Video::Course::once)
    text += video.course == Video::Course::round ? ", round" : ", there and back";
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

std::optional<Dive> Dive::into(const Scene& scene, Size size) {
  Dive dive;
  const View& target = dive.target_ = scene.view;
  const View& start = dive.start_ = first_view(scene);
  const double to_home = octaves_between(start, target);
  if (to_home < least_drift_octaves) return std::nullopt;

  const glm::dvec2 offset = pixel_of(start, size, target.center) - middle_of(size);
  const double widening =
      std::max(1.0, std::max(std::abs(offset.x) / size.width, std::abs(offset.y) / size.height) / farthest_offset);
  dive.size_ = size;
  dive.octaves_ = to_home + std::log2(widening);
  dive.first_offset_ = offset / widening;
  return dive;
}

View Dive::view_at(double depth) const {
  if (depth >= 1) return target_;
  const BigFloat factor = two_to_the(octaves_ * (1 - depth));
  View view = target_;
  view.span = (BigFloat(target_.span, 64) * factor).to_decimal(12);
  if (view.width) view.width = (BigFloat(*target_.width, 64) * factor).to_decimal(12);
  if (!keeps_shape()) view.transform = flight_view(start_, target_, depth).transform;
  const double drift = depth * octaves_ / std::min(octaves_, most_drift_octaves);
  if (drift >= 1) return view;
  const double left = 1 - drift * drift * (3 - 2 * drift);
  return panned(view, size_, first_offset_ * left);
}

Timeline::Timeline(Video video) : video_(std::move(video)) {
  for (Scene& scene : video_.scenes) identify_layers(scene);
  if (video_.kind == Video::Kind::zoom) dive_ = Dive::into(video_.scenes[0], video_.size);
}

int Timeline::outward_frame(int frame) const {
  return video_.course == Video::Course::there_and_back ? std::min(frame, video_.frame_count() - frame) : frame;
}

double Timeline::place_of(int frame) const {
  constexpr double longest_ramp = 0.25, zoom_ramp_seconds = 2;
  const int outward_count = video_.frame_count() / (video_.course == Video::Course::there_and_back ? 2 : 1);
  const double time = double(outward_frame(frame)) / (outward_count - (video_.course == Video::Course::once ? 1 : 0));
  if (video_.kind == Video::Kind::sweep) return time;
  if (video_.kind == Video::Kind::zoom)
    return eased(time, std::min(longest_ramp, zoom_ramp_seconds * video_.fps / outward_count));
  const auto [leg, along] = leg_at(time, video_.scenes);
  return (double(leg) + eased(along, longest_ramp)) / double(video_.scenes.size() - 1);
}

Scene Timeline::scene_at(double place) const {
  if (video_.kind != Video::Kind::zoom) {
    const auto [leg, along] = leg_at(place, video_.scenes);
    return between(video_.scenes[leg], video_.scenes[leg + 1], along,
                   video_.kind == Video::Kind::sweep ? Blending::all : Blending::those_with_sliders);
  }
  Scene scene = video_.scenes[0];
  if (dive_) {
    scene.view = dive_->view_at(place);
  } else if (const View start = first_view(scene); start != scene.view) {
    scene.view = flight_view(start, scene.view, place);
  } else if (const View home = home_view(scene); home != scene.view) {
    scene.view = flight_view(home, scene.view, place);  // There is only a turn to show.
  }
  return scene;
}

Scene Timeline::scene_of(int frame) const {
  Scene scene = scene_at(place_of(frame));
  for (Layer& layer : scene.layers) {
    auto* fractal = layer.as<FractalLayer>();
    if (fractal == nullptr) continue;
    // One speed holds throughout, the first keyframe's: changing it half way would make the colours jump.
    for (const Scene& keyframe : video_.scenes) {
      const Layer* same = layer_with_id(keyframe, layer.id);
      const auto* first = same != nullptr ? same->as<FractalLayer>() : nullptr;
      if (first == nullptr) continue;
      fractal->colouring.offset += std::fmod(first->colouring.cycle_speed * outward_frame(frame) / video_.fps, 1);
      break;
    }
  }
  return scene;
}

}  // namespace fieldscope
