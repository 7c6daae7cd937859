#include "core/export/storyboard.h"

#include <cmath>

#include "core/files/tracks.h"
#include "core/math/big_float.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"
#include "core/timeline/easing.h"
#include "core/timeline/keyframes.h"

namespace fieldscope {
namespace {

// A dive's target starts at most this share of the frame from its middle, and drifts there within these octaves. Any
// farther or faster, and a frame would show what an earlier one did not.
constexpr double farthest_offset = 0.35, least_drift_octaves = 4, most_drift_octaves = 6;

double octaves_between(const View& from, const View& to) {
  return (BigFloat(from.span, 64) / BigFloat(to.span, 64)).log2_magnitude();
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

// The window keeps rotations within half a turn, so those say nothing of the way round, and take the short one.
void unwind_rotations(std::vector<Scene>& scenes) {
  const auto degrees = [&](size_t index) -> double& { return scenes[index].view.rotation_degrees; };
  if (std::ranges::any_of(scenes, [](const Scene& scene) { return std::abs(scene.view.rotation_degrees) > 180; }))
    return;
  for (size_t index = 1; index < scenes.size(); ++index) {
    if (const double turn = degrees(index) - degrees(index - 1); std::abs(turn) > 180)
      degrees(index) = degrees(index - 1) + std::remainder(turn, 360);
  }
}

// A parameter that one scene lacks has a value there all the same.
void share_parameters(std::vector<Scene>& scenes) {
  for (const Scene& other : std::vector(scenes)) {
    for (const Parameter& parameter : other.parameters) {
      for (Scene& scene : scenes) {
        if (std::ranges::count(scene.parameters, parameter.name, &Parameter::name) == 0)
          scene.parameters.push_back({parameter.name});
      }
    }
  }
}

// Unless it is smooth, the view flies as it does in the window, and only its rotation needs a track.
bool is_tracked(const Trackable& trackable, const Video& video) {
  if (trackable.path == "view") return video.easing == Easing::smooth && video.kind == Video::Kind::flight;
  if (trackable.path == "view.span") return video.easing == Easing::smooth && video.kind == Video::Kind::sweep;
  return trackable.is_usual || trackable.path == "view.rotate" || video.kind == Video::Kind::sweep;
}

// A timeline for each leg, with a track for whatever both its ends have. The keys to either side are there if it is
// smooth.
std::vector<Timeline> timelines_through(const Video& video) {
  const bool is_smooth = video.easing == Easing::smooth;
  std::vector<Scene> scenes = video.scenes;
  share_parameters(scenes);
  std::vector<std::vector<Trackable>> trackables(scenes.size());
  std::ranges::transform(scenes, trackables.begin(), trackables_of);
  std::vector<Timeline> legs(scenes.size() - 1);
  for (size_t leg = 0; leg < legs.size(); ++leg) {
    const size_t first = is_smooth && leg > 0 ? leg - 1 : leg, last = std::min(leg + (is_smooth ? 2 : 1), legs.size());
    for (const Trackable& trackable : trackables[leg]) {
      Track track{.layer = trackable.layer, .path = trackable.path};
      const bool is_wanted = is_tracked(trackable, video);
      for (size_t index = first; is_wanted && index <= last; ++index) {
        const Trackable* same = trackable_for(track, trackables[index]);
        if (const std::optional<KeyValue> value = same != nullptr ? same->get() : std::nullopt)
          track.keys.push_back({double(index), *value, is_smooth ? Easing::smooth : Easing::linear});
      }
      const bool has_both_ends = key_at(track, double(leg)) != nullptr && key_at(track, double(leg + 1)) != nullptr;
      if (has_both_ends && moves({.tracks = {track}})) legs[leg].tracks.push_back(std::move(track));
    }
  }
  return legs;
}

}  // namespace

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

Storyboard::Storyboard(Video video) : video_(std::move(video)) {
  for (Scene& scene : video_.scenes) {
    identify_layers(scene);
    if (video_.kind != Video::Kind::timeline) scene.timeline = {};
  }
  if (video_.kind == Video::Kind::zoom) dive_ = Dive::into(video_.scenes[0], video_.size);
  if (video_.kind == Video::Kind::flight) unwind_rotations(video_.scenes);
  if (video_.scenes.size() > 1) legs_ = timelines_through(video_);
}

size_t Storyboard::key_count() const {
  size_t count = video_.scenes.size();
  for (const Track& track : video_.scenes[0].timeline.tracks) count = std::max(count, track.keys.size());
  return count;
}

bool Storyboard::fades_or_spins() const {
  const auto degrees = [&](size_t index) { return video_.scenes[index].view.rotation_degrees; };
  for (size_t leg = 0; leg < legs_.size(); ++leg) {
    const bool fades = std::ranges::count(legs_[leg].tracks, "colouring.gradient", &Track::path) > 0;
    if (fades || std::abs(degrees(leg + 1) - degrees(leg)) > 180) return true;
  }
  return false;
}

double Storyboard::outward_frame(double frame) const {
  if (video_.course != Video::Course::there_and_back) return frame;
  return std::min(std::abs(frame), video_.frame_count() - frame);
}

double Storyboard::place_of(double frame) const {
  constexpr double zoom_ramp_seconds = 2;
  const int outward_count = video_.frame_count() / (video_.course == Video::Course::there_and_back ? 2 : 1);
  double time = outward_frame(frame) / (outward_count - (video_.course == Video::Course::once ? 1 : 0));
  time = video_.course == Video::Course::round && time < 0 ? time + 1 : std::clamp(time, 0.0, 1.0);
  if (video_.kind == Video::Kind::zoom)
    return ramped(time, std::min(ease_ramp, zoom_ramp_seconds * video_.fps / outward_count));
  const Easing easing = video_.easing.value_or(video_.kind == Video::Kind::flight ? Easing::ease : Easing::linear);
  if (legs_.empty() || easing == Easing::smooth) return time;
  const auto [leg, along] = leg_at(time, video_.scenes);
  return (double(leg) + eased_share(easing, along)) / double(legs_.size());
}

Scene Storyboard::zoomed_scene(double place) const {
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

// What has no track, such as a formula, changes half way.
Scene Storyboard::scene_between(double place) const {
  const auto [leg, along] = leg_at(place, video_.scenes);
  const View &from = video_.scenes[leg].view, &to = video_.scenes[leg + 1].view;
  Scene scene = video_.scenes[along < 0.5 ? leg : leg + 1];
  const bool flies = video_.kind == Video::Kind::sweep ? from.span != to.span : from != to;
  if (flies && video_.easing != Easing::smooth) scene.view = flight_view(from, to, along);
  scene = with_tracks_applied(std::move(scene), legs_[leg], double(leg) + along);
  // One speed holds throughout, the first keyframe's: changing it half way would make the colours jump.
  for (Layer& layer : scene.layers) {
    auto* fractal = layer.as<FractalLayer>();
    for (const Scene& keyframe : video_.scenes) {
      const Layer* same = layer_with_id(keyframe, layer.id);
      if (fractal == nullptr || same == nullptr || same->as<FractalLayer>() == nullptr) continue;
      fractal->colouring.cycle_speed = same->as<FractalLayer>()->colouring.cycle_speed;
      break;
    }
  }
  return scene;
}

Scene Storyboard::scene_at(double place) const {
  if (video_.kind == Video::Kind::zoom) return zoomed_scene(place);
  if (video_.kind != Video::Kind::timeline) return scene_between(place);
  return scene_at_time(video_.scenes[0], place * video_.scenes[0].timeline.length());
}

Scene Storyboard::scene_of(double frame) const {
  return with_colours_cycled(scene_at(place_of(frame)), outward_frame(frame) / video_.fps);
}

}  // namespace fieldscope
